import Text

extension [String] {
  /// Returns whether `others` certainly match everything that these globs match. An empty list matches
  /// everything.
  func isWithin(_ others: [String]) -> Bool {
    others.isEmpty
      || !isEmpty
        && allSatisfy { own in others.contains { own == $0 || own.isLiteral && own.matches(glob: $0) } }
  }
}

extension String {
  /// Whether this string has no glob syntax, and so matches only itself.
  var isLiteral: Bool { !utf8.contains { "*?[\\\0".utf8.contains($0) } }
}
