extension Unicode.Scalar {
  /// Whether a terminal, log or line-based format could take this character for an instruction. That covers
  /// control characters, line separators and changes of writing direction.
  package var isControl: Bool {
    switch value {
    case 0..<0x20, 0x7f...0x9f, 0x2028...0x202e, 0x2066...0x2069: true
    default: false
    }
  }
}

extension String {
  /// The string with `?` in place of each control character, because the names of devices and files cannot be
  /// trusted.
  package var printable: String { String(UnicodeScalarView(unicodeScalars.map { $0.isControl ? "?" : $0 })) }
}
