extension Double {
  /// Without a needless ".0".
  package var plain: String { Int(exactly: self).map(String.init) ?? String(self) }

  /// With three decimals, for a number that is not negative.
  package var thousandths: String {
    let count = UInt64(exactly: (self * 1000).rounded()) ?? 0
    return "\(count / 1000)." + String(1000 + count % 1000).dropFirst()
  }
}

extension String {
  /// Whether it has something in it, and nothing but ASCII's letters, its digits and `marks`.
  package func isWord(allowing marks: String) -> Bool {
    !isEmpty && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || marks.contains($0)) }
  }

  /// The text as one word of a command that a person may paste.
  package var shellQuoted: String {
    if isWord(allowing: "/._-") { return self }
    return "'" + unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
  }
}
