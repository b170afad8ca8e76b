/// A cursor over the blank-separated fields of an evemu line. A read that fails leaves the cursor where it
/// was.
struct EvemuFields {
  private var text: ArraySlice<UInt8>

  init(_ text: ArraySlice<UInt8>) { self.text = text.drop(while: Self.isBlank) }

  /// Whether the rest of the line is empty or a comment.
  var isAtEnd: Bool { text.isEmpty || text.first == UInt8(ascii: "#") }

  /// Reads a tag such as `E:`, and returns its letter.
  mutating func nextTag() -> Unicode.Scalar? {
    guard let letter = text.first, text.dropFirst().first == UInt8(ascii: ":"),
      (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(letter)
    else { return nil }
    skip(2)
    return Unicode.Scalar(letter)
  }

  mutating func next<Number: FixedWidthInteger>(radix: Int = 10) -> Number? {
    let field = self.field
    let isNegative = field.first == UInt8(ascii: "-")
    guard let magnitude = Self.number(field.dropFirst(isNegative ? 1 : 0), radix: radix),
      let number = Number(exactly: isNegative ? -magnitude : magnitude)
    else { return nil }
    skip(field.count)
    return number
  }

  /// Reads an event type or code, which is a hexadecimal number of 16 bits.
  mutating func nextCode() -> EventCode? { (next(radix: 16) as UInt16?).map(EventCode.init) }

  /// Reads a timestamp in seconds with up to six decimals, and returns it in microseconds. Fails unless it is
  /// below `limit` seconds.
  mutating func nextMicroseconds(limit: Int64) -> Int64? {
    let field = self.field
    guard let point = field.firstIndex(of: UInt8(ascii: ".")),
      let seconds = Self.number(field[..<point], radix: 10),
      seconds < limit
    else { return nil }
    let decimals = field[(point + 1)...].prefix(6)
    guard var fraction = Self.number(decimals, radix: 10) else { return nil }
    for _ in decimals.count..<6 { fraction *= 10 }
    skip(field.count)
    return seconds * 1_000_000 + fraction
  }

  /// Reads the rest of the line as text, without trailing blanks.
  mutating func rest() -> String {
    defer { text = [] }
    let end = text.lastIndex { !Self.isBlank($0) }.map { $0 + 1 } ?? text.startIndex
    return String(decoding: text[..<end], as: UTF8.self)
  }

  private var field: ArraySlice<UInt8> { text.prefix { !Self.isBlank($0) && $0 != UInt8(ascii: "#") } }

  private mutating func skip(_ count: Int) { text = text.dropFirst(count).drop(while: Self.isBlank) }

  private static func isBlank(_ byte: UInt8) -> Bool {
    byte == UInt8(ascii: " ") || byte == UInt8(ascii: "\t") || byte == UInt8(ascii: "\r")
  }

  private static func number(_ digits: ArraySlice<UInt8>, radix: Int) -> Int64? {
    // Fifteen digits cannot overflow an `Int64`, and fit in a string that needs no allocation. A sign is
    // refused here, because the caller has read the only one that is allowed.
    guard digits.count <= 15, digits.first != UInt8(ascii: "+"), digits.first != UInt8(ascii: "-") else {
      return nil
    }
    return Int64(String(decoding: digits, as: UTF8.self), radix: radix)
  }
}
