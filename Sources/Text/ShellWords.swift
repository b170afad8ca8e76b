/// The reason why a line cannot be split into words without running a shell.
package enum ShellWordsError: Error, Equatable {
  case unclosedQuote
  /// The line has this character where a shell would act on it, as on the `|` of a pipe.
  case needsShell(Character)
}

extension String {
  /// Splits a command line at blanks, and removes quotes and backslashes, as a POSIX shell does. Nothing is
  /// expanded, so a line is refused if it has an operator, a variable or a `~`. Globs stay as they are.
  package func shellWords() throws(ShellWordsError) -> [String] {
    var words: [String] = []
    var word: String?
    var quote: Unicode.Scalar?
    var rest = unicodeScalars[...]
    while let scalar = rest.popFirst() {
      var literal = String(scalar)
      switch (quote, scalar) {
      case (scalar, _): (quote, literal) = (nil, "")
      case ("'", _): break
      case (_, "\\"):
        // Between double quotes, a backslash escapes only the characters that are special there.
        guard let next = rest.first, quote == nil || "$`\"\\\n".unicodeScalars.contains(next) else { break }
        rest.removeFirst()
        if next == "\n" { continue }
        literal = String(next)
      case (_, "$"), (_, "`"): throw .needsShell(Character(scalar))
      case ("\"", _): break
      case (_, "'"), (_, "\""): (quote, literal) = (scalar, "")
      case (_, " "), (_, "\t"), (_, "\n"), (_, "\r"):
        // A shell would take a second line for a second command.
        if scalar == "\n", word != nil || !words.isEmpty, !rest.allSatisfy(\.properties.isWhitespace) {
          throw .needsShell("\n")
        }
        words += word.map { [$0] } ?? []
        word = nil
        continue
      case _
      where "|&;<>()".unicodeScalars.contains(scalar) || word == nil && (scalar == "~" || scalar == "#"):
        throw .needsShell(Character(scalar))
      default: break
      }
      word = (word ?? "") + literal
    }
    guard quote == nil else { throw .unclosedQuote }
    return words + (word.map { [$0] } ?? [])
  }
}
