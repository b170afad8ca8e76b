/// The bytes of a text file, with an index that finds its lines and converts line and column numbers to byte
/// offsets.
struct LineIndex {
  let bytes: [UInt8]
  /// The file's style of line break (LF, CRLF or CR), taken from its first line.
  let lineBreak: [UInt8]
  /// The byte offset of each code point after any byte order mark, followed by the offset of the file's end.
  private let scalars: [Int]
  /// The index in `scalars` of each line's start.
  private let starts: [Int]

  init(_ bytes: [UInt8]) {
    let feed = UInt8(ascii: "\n")
    let carriage = UInt8(ascii: "\r")
    let lineBreak: [UInt8] =
      if let first = bytes.firstIndex(of: feed) {
        bytes[..<first].last == carriage ? [carriage, feed] : [feed]
      } else {
        bytes.contains(carriage) ? [carriage] : [feed]
      }
    let mark = bytes.starts(with: "\u{feff}".utf8) ? 3 : 0
    let scalars = bytes.indices.dropFirst(mark).filter { !UTF8.isContinuation(bytes[$0]) }
    starts = [0] + scalars.indices.filter { bytes[scalars[$0]] == lineBreak.last }.map { $0 + 1 }
    self.bytes = bytes
    self.lineBreak = lineBreak
    self.scalars = scalars + [bytes.count]
  }

  /// Returns the byte offset of a line and column, which both count from 1, as they do in toml++.
  func offset(line: UInt32, column: UInt32) -> Int {
    let start = starts[min(max(Int(line), 1), starts.count) - 1]
    return scalars[min(start + max(Int(column), 1) - 1, scalars.count - 1)]
  }

  /// Returns the byte range of the line that contains `offset`, including its line break.
  func line(at offset: Int) -> Range<Int> {
    let start = bytes[..<offset].lastIndex { $0 == lineBreak.last }.map { $0 + 1 } ?? scalars[0]
    return start..<(bytes[offset...].firstIndex { $0 == lineBreak.last }.map { $0 + 1 } ?? bytes.count)
  }

  /// Returns the first offset at or after `offset` that holds neither a space nor a tab.
  func skipSpaces(from offset: Int) -> Int {
    bytes[offset...].firstIndex { $0 != UInt8(ascii: " ") && $0 != UInt8(ascii: "\t") } ?? bytes.count
  }

  func has(_ character: Unicode.Scalar, at offset: Int) -> Bool {
    bytes[offset...].first == UInt8(ascii: character)
  }

  /// Returns whether a line starts at `offset`. No line starts at the end of a file that lacks its last line
  /// break.
  func isLineStart(_ offset: Int) -> Bool { line(at: offset).lowerBound == offset }

  func isBlank(_ line: Range<Int>) -> Bool { bytes[line].allSatisfy { $0 <= UInt8(ascii: " ") } }
}
