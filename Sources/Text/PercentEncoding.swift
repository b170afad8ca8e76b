extension String {
  private static let escape = UInt8(ascii: "%")

  /// The string as one word of printable ASCII, with `%XX` in place of each space, percent sign or other
  /// byte.
  package var percentEncoded: String {
    utf8.map { byte in
      let isPlain = byte > UInt8(ascii: " ") && byte <= UInt8(ascii: "~") && byte != Self.escape
      return isPlain ? String(Unicode.Scalar(byte)) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16)
    }.joined()
  }

  /// Decodes a word that `percentEncoded` made. Fails if a `%` is not followed by two hexadecimal digits.
  package init?(percentEncoded word: some Collection<UInt8>) {
    var rest = word[...]
    var bytes = [UInt8]()
    while var byte = rest.popFirst() {
      if byte == Self.escape {
        let digits = String(decoding: rest.prefix(2), as: UTF8.self)
        guard digits.count == 2, digits.allSatisfy(\.isHexDigit), let value = UInt8(digits, radix: 16) else {
          return nil
        }
        byte = value
        rest = rest.dropFirst(2)
      }
      bytes.append(byte)
    }
    self.init(decoding: bytes, as: UTF8.self)
  }
}
