import Glibc
import Linux
import Multitouch

/// Reads a file or pipe a line at a time, in constant memory.
package final class LineReader {
  /// The most bytes in a line. The longest real lines, which hold a device's HID descriptor in libinput's
  /// recordings, have a few thousand.
  package static let lineLimit = 1 << 16

  /// Whether the last line that was read had no line break.
  private(set) var isCutOff = false
  private let refill: (inout [UInt8]) throws(SystemError) -> Int
  private var bytes: [UInt8] = []
  private var start = 0
  private var line = 0
  private var isAtEnd = false

  package init(path: String) throws(SystemError) {
    let file = try Descriptor(path: path == "-" ? "/dev/stdin" : path, flags: O_RDONLY)
    refill = { bytes throws(SystemError) in try file.read(into: &bytes, limit: Self.lineLimit, from: path) }
  }

  package init(bytes: [UInt8]) {
    self.bytes = bytes
    refill = { _ in 0 }
  }

  /// Returns the first bytes of the input without consuming them, so that its format can be detected.
  func preview() throws(RecordingError) -> ArraySlice<UInt8> {
    while bytes.count < Self.lineLimit, !isAtEnd { try readMore() }
    return bytes.prefix(Self.lineLimit)
  }

  /// Returns the next line without its line break, which may be LF, CRLF or CR. Returns nil at the end of the
  /// input.
  func next() throws(RecordingError) -> ArraySlice<UInt8>? {
    let feed = UInt8(ascii: "\n")
    let carriage = UInt8(ascii: "\r")
    line += 1
    while true {
      let end = bytes[start...].firstIndex { $0 == feed || $0 == carriage } ?? bytes.count
      guard end - start <= Self.lineLimit else {
        throw RecordingError(
          line: line, "the line is over the limit of \(Self.lineLimit) bytes; is this really a recording?")
      }
      // One byte past the break must be known, to tell CR from CRLF.
      guard end + 1 < bytes.count || isAtEnd else {
        try readMore()
        continue
      }
      guard start < bytes.count else { return nil }
      isCutOff = end == bytes.count
      defer { start = min(end + (bytes[end...].starts(with: [carriage, feed]) ? 2 : 1), bytes.count) }
      return bytes[start..<end]
    }
  }

  private func readMore() throws(RecordingError) {
    bytes.removeFirst(start)
    start = 0
    do { isAtEnd = try refill(&bytes) == 0 } catch { throw RecordingError("\(error)") }
  }
}
