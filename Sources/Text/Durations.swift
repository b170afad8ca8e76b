/// The units of a duration, largest first, with the letter and the words by which each can be written.
private let units: [(letter: Character, seconds: Int, words: [String])] = [
  ("d", 86400, ["day"]), ("h", 3600, ["hr", "hour"]), ("m", 60, ["min", "minute"]),
  ("s", 1, ["sec", "second"]),
]

extension Int {
  /// This number of seconds written as a duration, such as `1h30m`.
  package var asDuration: String {
    var rest = self
    return units.map { unit in
      defer { rest %= unit.seconds }
      return rest < unit.seconds ? "" : "\(rest / unit.seconds)\(unit.letter)"
    }.joined()
  }

  /// Parses a duration such as `30m`, `1.5 hours` or `1h30m` into seconds. A number without a unit means
  /// seconds, as it does for sleep(1).
  package init?(duration text: String) {
    var rest = text.lowercased().drop(while: \.isWhitespace)
    var total = 0.0
    let start = rest.startIndex
    repeat {
      let digits = rest.prefix { $0.isNumber || $0 == "." }
      let word = rest.dropFirst(digits.count).drop(while: \.isWhitespace).prefix(while: \.isLetter)
      rest = rest[word.endIndex...].drop(while: \.isWhitespace)
      let isAlone = word.isEmpty && rest.isEmpty && digits.startIndex == start
      let unit = units.first {
        word == "\($0.letter)" || $0.words.contains { word == $0 || word == $0 + "s" }
      }
      guard let number = Double(digits), let seconds = isAlone ? 1 : unit?.seconds else { return nil }
      total += number * Double(seconds)
    } while !rest.isEmpty
    self.init(exactly: total.rounded())
  }
}
