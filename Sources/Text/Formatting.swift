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
  /// The text as one word of a command that a person may paste.
  package var shellQuoted: String {
    if allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "/._-".contains($0)) }) { return self }
    return "'" + unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
  }
}
