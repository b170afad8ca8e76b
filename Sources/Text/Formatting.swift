extension Double {
  /// The number as text, without the ".0" of a whole number.
  package var plain: String { Int(exactly: self).map(String.init) ?? String(self) }

  /// The number as text with three decimals.
  package var thousandths: String {
    let count = Int64(exactly: (self * 1000).rounded()) ?? 0
    return (count < 0 ? "-" : "") + "\(count.magnitude / 1000)."
      + String(1000 + count.magnitude % 1000).dropFirst()
  }
}

extension String {
  /// Returns whether the string is not empty, and has only ASCII letters, digits and the characters in
  /// `marks`.
  package func isWord(allowing marks: String) -> Bool {
    !isEmpty && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || marks.contains($0)) }
  }

  /// The string as one shell word, quoted if necessary, for a command that a person may paste.
  package var shellQuoted: String {
    if isWord(allowing: "/._-") { return self }
    return "'" + unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
  }
}
