/// The lines of a text file, as offsets into its bytes.
struct LineIndex {
  let bytes: [UInt8]
  /// The line break that the file has first.
  let lineBreak: [UInt8]
  /// Where each code point starts, after any byte order mark, and last where the file ends.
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

  /// Both count from 1, as toml++ does.
  func offset(line: UInt32, column: UInt32) -> Int {
    let start = starts[min(max(Int(line), 1), starts.count) - 1]
    return scalars[min(start + max(Int(column), 1) - 1, scalars.count - 1)]
  }

  /// The line that holds `offset`, with its line break.
  func line(at offset: Int) -> Range<Int> {
    let start = bytes[..<offset].lastIndex { $0 == lineBreak.last }.map { $0 + 1 } ?? scalars[0]
    return start..<(bytes[offset...].firstIndex { $0 == lineBreak.last }.map { $0 + 1 } ?? bytes.count)
  }

  /// The first offset from `offset` on that holds no space or tab.
  func skipSpaces(from offset: Int) -> Int {
    bytes[offset...].firstIndex { $0 != UInt8(ascii: " ") && $0 != UInt8(ascii: "\t") } ?? bytes.count
  }

  func has(_ character: Unicode.Scalar, at offset: Int) -> Bool {
    bytes[offset...].first == UInt8(ascii: character)
  }

  /// Whether a line starts at `offset`. None does at the end of a file that lacks its last line break.
  func isLineStart(_ offset: Int) -> Bool { line(at: offset).lowerBound == offset }

  func isBlank(_ line: Range<Int>) -> Bool { bytes[line].allSatisfy { $0 <= UInt8(ascii: " ") } }
}
