import Text

/// The type and range of a config key: how its value is read from TOML, described in an error, and printed.
struct ValueFormat<Value> {
  /// Completes the sentence "KEY must be ...", given the value that was written.
  let expected: (ConfigNode.Value) -> String
  /// Returns nil for a value that the key does not take.
  let parse: (ConfigNode.Value) -> Value?
  /// Returns the one spelling that `gestured config get` prints, or nil if the key is not set.
  var print: (Value) -> ConfigNode.Value?

  /// Returns a format that also accepts `word`, which stands for nil.
  func or(_ word: String) -> ValueFormat<Value?> {
    ValueFormat<Value?>(
      expected: { "\"\(word)\" or " + expected($0) },
      parse: { $0.text?.lowercased() == word ? .some(nil) : parse($0).map { .some($0) } },
      print: { $0.flatMap(print) ?? .text(word) })
  }

  /// This format, for a key that has no default.
  var optional: ValueFormat<Value?> {
    ValueFormat<Value?>(
      expected: expected, parse: { parse($0).map { .some($0) } }, print: { $0.flatMap(print) })
  }
}

/// The value formats that the declarations of config keys use.
enum Format {
  static var flag: ValueFormat<Bool> {
    ValueFormat(
      expected: { _ in "true or false, without quotes" },
      parse: { if case .flag(let flag) = $0 { flag } else { nil } }, print: { .flag($0) })
  }

  static var text: ValueFormat<String> {
    ValueFormat(
      expected: { _ in "text in quotes, and not empty" },
      parse: { $0.text.flatMap { $0.isEmpty ? nil : $0 } },
      print: { .text($0) })
  }

  /// Returns the format of a number in `range`, which may also be written with its unit, as in `"5%"`.
  static func number(_ range: ClosedRange<Double>, _ unit: String) -> ValueFormat<Double> {
    ValueFormat(
      expected: { _ in "a number from \(range.lowerBound.plain) to \(range.upperBound.plain) (\(unit))" },
      parse: { $0.number(unit: unit).flatMap { range.contains($0) ? $0 : nil } }, print: { .number($0) })
  }

  static func whole(_ range: ClosedRange<Int>, _ unit: String = "") -> ValueFormat<Int> {
    let suffix = unit.isEmpty ? "" : " (\(unit))"
    return ValueFormat(
      expected: { _ in "a whole number from \(range.lowerBound) to \(range.upperBound)" + suffix },
      parse: { $0.number(unit: unit).flatMap { Int(exactly: $0) }.flatMap { range.contains($0) ? $0 : nil } },
      print: { .number(Double($0)) })
  }

  static func milliseconds(_ range: ClosedRange<Int>) -> ValueFormat<Duration> {
    let count = whole(range, "ms")
    return ValueFormat(
      expected: count.expected, parse: { count.parse($0).map { .milliseconds($0) } },
      print: { .number(($0 / .milliseconds(1)).rounded()) })
  }

  /// Returns the format of a value that is one of the given words, in any letter case.
  static func choice<Value: Equatable>(among choices: [(name: String, value: Value)]) -> ValueFormat<Value> {
    let names = choices.map(\.name)
    return ValueFormat(
      expected: { "one of " + names.quoted + suggestion(for: $0.text?.lowercased() ?? "", among: names) },
      parse: { written in choices.first { $0.name == written.text?.lowercased() }?.value },
      print: { value in choices.first { $0.value == value }.map { .text($0.name) } })
  }

  /// Returns the format of a value that is one of an enum's cases.
  static func choice<Value: Words>(_: Value.Type = Value.self) -> ValueFormat<Value> {
    choice(among: Value.allCases.map { ($0.rawValue, $0) })
  }

  /// Returns the format of a list of strings. A single string counts as a list of one.
  static func texts(limit: Int = Config.tableLimit) -> ValueFormat<[String]> {
    ValueFormat(
      expected: { _ in "a list of at most \(limit) texts in quotes" },
      parse: { written in
        let items = if case .list(let items) = written { items.map(\.value) } else { [written] }
        let texts = items.compactMap(\.text)
        return texts.count == items.count && texts.count <= limit ? texts : nil
      },
      print: { .list($0.map { ConfigNode(key: "", at: .start, .text($0), at: .start) }) })
  }

  /// An enum whose raw values are the words that a config file may use.
  typealias Words = CaseIterable & RawRepresentable<String> & Equatable
}

extension ConfigNode.Value {
  var text: String? { if case .text(let text) = self { text } else { nil } }

  func number(unit: String) -> Double? {
    if case .number(let number) = self { return number }
    guard let text = text?.lowercased() else { return nil }
    let digits = text.hasSuffix(unit) ? text.dropLast(unit.count) : text[...]
    let words = digits.split(whereSeparator: \.isWhitespace)
    return words.count == 1 ? Double(words[0]) : nil
  }
}

extension [String] {
  /// The texts in quotes, with commas between them.
  var quoted: String { map { "\"\($0)\"" }.joined(separator: ", ") }
}
