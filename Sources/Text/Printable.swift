extension Unicode.Scalar {
  /// Whether a terminal, log or line-based format could take it for an instruction: controls, line
  /// separators and changes of writing direction.
  package var isControl: Bool {
    switch value {
    case 0..<0x20, 0x7f...0x9f, 0x2028...0x202e, 0x2066...0x2069: true
    default: false
    }
  }
}

extension String {
  /// The text with `?` for each control character. Names of devices and files come from strangers.
  package var printable: String { String(UnicodeScalarView(unicodeScalars.map { $0.isControl ? "?" : $0 })) }
}
