import Text

/// Reads typed settings from one table. A bad value is noted and reads as absent, so that one pass finds
/// every problem.
final class TableReader {
  /// What the readers of one file share.
  final class Findings {
    /// A file with more is not a config file, and listing them would only take time.
    static let limit = 100
    var problems: [Problem] = []
    var warnings: [Problem] = []
    /// Where the system's keys stand that a personal file has left without a meaning.
    var obsoleteKeys: [Position] = []
  }

  let name: String
  let position: Position
  private let entries: [ConfigNode]
  private let findings: Findings
  private var knownKeys: [String] = []

  init(_ node: ConfigNode, findings: Findings = Findings()) {
    name = node.key
    position = node.keyPosition.isInherited ? node.position : node.keyPosition
    self.findings = findings
    entries = node.members
  }

  var problems: [Problem] { findings.problems }
  var warnings: [Problem] { findings.warnings }
  var obsoleteKeys: [Position] { findings.obsoleteKeys }

  func has(_ key: String) -> Bool { entries.contains { $0.key == key } }

  func hasNumber(_ key: String, unit: String) -> Bool {
    entries.contains { $0.key == key && $0.value.number(unit: unit) != nil }
  }

  /// Notes that `key`, if it is there, has no effect. `circumstance` says where, and what to do.
  func warn(idle key: String, _ circumstance: String) {
    warn(about: key, "\(key) has no effect \(circumstance)")
  }

  /// Notes a warning at `key`, if it is there.
  func warn(about key: String, _ message: String) {
    guard let entry = entries.first(where: { $0.key == key }) else { return }
    warn(at: entry.keyPosition, message)
  }

  func warn(at position: Position, _ message: String) {
    findings.warnings.append(Problem(at: position, "warning: " + message))
  }

  /// Notes a problem at the value of `key`, or at the table if there is no such key.
  func complain(about key: String? = nil, _ message: String) {
    complain(at: entries.first { $0.key == key }?.position ?? position, message)
  }

  /// Past the limit the message is not even worded, since a suggestion takes time.
  func complain(at position: Position, _ message: @autoclosure () -> String) {
    if findings.problems.count < Findings.limit { findings.problems.append(Problem(at: position, message())) }
  }

  /// The value of `key`, if `convert` accepts it.
  func value<Value>(_ key: String, expecting expected: String, _ convert: (ConfigNode.Value) -> Value?)
    -> Value?
  {
    knownKeys.append(key)
    guard let node = entries.first(where: { $0.key == key }) else { return nil }
    if let value = convert(node.value) { return value }
    complain(at: node.position, "\(key) must be \(expected)")
    return nil
  }

  func flag(_ key: String) -> Bool? {
    value(key, expecting: "true or false, without quotes") {
      if case .flag(let flag) = $0 { flag } else { nil }
    }
  }

  func text(_ key: String) -> String? {
    value(key, expecting: "text in quotes, and not empty") { $0.text.flatMap { $0.isEmpty ? nil : $0 } }
  }

  func whole(_ key: String, in range: ClosedRange<Int>, unit: String = "") -> Int? {
    value(
      key,
      expecting: "a whole number from \(range.lowerBound) to \(range.upperBound)"
        + (unit.isEmpty ? "" : " (\(unit))")
    ) {
      $0.number(unit: unit).flatMap { Int(exactly: $0) }.flatMap { range.contains($0) ? $0 : nil }
    }
  }

  /// A number, which may also be written with its unit, as in `"5%"`.
  func number(_ key: String, in range: ClosedRange<Double>, unit: String) -> Double? {
    value(key, expecting: Self.describe(range, unit)) { $0.number(in: range, unit: unit) }
  }

  /// A number, or the `word` that stands for none. The outer nil means that the key is absent.
  func number(_ key: String, in range: ClosedRange<Double>, unit: String, or word: String) -> Double?? {
    value(key, expecting: "\"\(word)\" or " + Self.describe(range, unit)) {
      $0.text?.lowercased() == word ? .some(nil) : $0.number(in: range, unit: unit).map { .some($0) }
    }
  }

  /// One of `choices`, in any letter case.
  func choice<Value>(_ key: String, among choices: [(name: String, value: Value)]) -> Value? {
    let written = entries.first { $0.key == key }?.value.text?.lowercased() ?? ""
    let names = choices.map(\.name)
    let expected =
      "one of " + names.map { "\"\($0)\"" }.joined(separator: ", ") + suggestion(for: written, among: names)
    return value(key, expecting: expected) { _ in choices.first { $0.name == written }?.value }
  }

  func choice<Value: CaseIterable & RawRepresentable<String>>(_ key: String) -> Value? {
    choice(key, among: Value.allCases.map { ($0.rawValue, $0) })
  }

  /// A list of texts, each with its place. One text alone counts as a list.
  func texts(_ key: String, limit: Int) -> [(text: String, position: Position)]? {
    let node = entries.first { $0.key == key }
    return value(key, expecting: "a list of at most \(limit) texts in quotes") { value in
      let items = if case .list(let items) = value { items } else { node.map { [$0] } ?? [] }
      let texts = items.compactMap { item in item.value.text.map { ($0, item.position) } }
      return texts.count == items.count && texts.count <= limit ? texts : nil
    }
  }

  /// A list of globs on applications' ids.
  func applications(_ key: String) -> [String]? {
    guard let globs = texts(key, limit: Config.tableLimit) else { return nil }
    for glob in globs where glob.text.isEmpty {
      complain(at: glob.position, "an application's id is missing; gestured --dry-run shows the one in focus")
    }
    for glob in globs where glob.text.contains(",") {
      warn(at: glob.position, "this is one id with a comma in it; write several as [\"gimp\", \"krita\"]")
    }
    return globs.map(\.text)
  }

  /// Reads the table `key` with `body`, if it is there.
  func table(_ key: String, _ body: (TableReader) -> Void) {
    guard
      value(
        key, expecting: "a table, which starts with a line in single brackets", { $0.isTable ? true : nil })
        != nil,
      let node = entries.first(where: { $0.key == key })
    else { return }
    let reader = TableReader(node, findings: findings)
    body(reader)
    reader.refuseUnknownKeys()
  }

  /// Reads each `[key.NAME]` table with `body`, in the file's order.
  func tables(_ key: String, limit: Int, _ body: (TableReader) -> Void) {
    table(key) { group in
      let names = group.entries.sorted { $0.keyPosition < $1.keyPosition }.map(\.key)
      guard names.count <= limit else {
        group.isAbandoned = true
        return group.complain(
          about: names[limit], "there are more than \(limit) [\(key).NAME] tables; remove some")
      }
      for name in names { group.table(name, body) }
    }
  }

  /// Refuses a key that is spelled right but means nothing here.
  func refuse(_ keys: String..., because reason: String) {
    for key in keys where has(key) && !knownKeys.contains(key) {
      knownKeys.append(key)
      // A personal file that changes a gesture has no way to remove the system's keys for the old one.
      if let entry = entries.first(where: { $0.key == key }), entry.position.isInherited {
        findings.obsoleteKeys.append(entry.position)
        continue
      }
      complain(about: key, "\(key) does not apply to \(reason); remove it")
    }
  }

  /// Set when a problem makes the table's other keys impossible to judge.
  var isAbandoned = false

  func refuseUnknownKeys(suggesting otherKeys: [String] = []) {
    for entry in entries where !knownKeys.contains(entry.key) {
      guard findings.problems.count < Findings.limit else { return }
      let signpost = Self.signpost(for: entry.key)
      guard signpost != nil || !isAbandoned else { continue }
      let keys = knownKeys + otherKeys
      let hint = signpost ?? suggestion(for: entry.key, among: keys)
      let remedy = hint.isEmpty ? "; the keys here are " + keys.joined(separator: ", ") : hint
      complain(at: entry.keyPosition, "unknown key \"\(entry.key.prefix(60))\"" + remedy)
    }
  }

  /// For keys that people expect from other programs.
  private static func signpost(for key: String) -> String? {
    switch key.lowercased() {
    case "speed", "sensitivity":
      "; a gesture's speed is its travel, the millimetres for the whole range, so more is slower"
    case "command", "run", "exec":
      "; give the gesture action = \"command\", and put run = [\"PROGRAM\"] under [command.NAME] in "
        + "~/.config/gestured/gestured.toml, which check takes with --user-config"
    default: nil
    }
  }

  private static func describe(_ range: ClosedRange<Double>, _ unit: String) -> String {
    "a number from \(range.lowerBound.plain) to \(range.upperBound.plain) (\(unit))"
  }
}

extension ConfigNode.Value {
  var text: String? { if case .text(let text) = self { text } else { nil } }

  fileprivate var isTable: Bool { if case .table = self { true } else { false } }

  func number(unit: String) -> Double? {
    if case .number(let number) = self { return number }
    guard let text = text?.lowercased() else { return nil }
    let digits = text.hasSuffix(unit) ? text.dropLast(unit.count) : text[...]
    let words = digits.split(whereSeparator: \.isWhitespace)
    return words.count == 1 ? Double(words[0]) : nil
  }

  fileprivate func number(in range: ClosedRange<Double>, unit: String) -> Double? {
    number(unit: unit).flatMap { range.contains($0) ? $0 : nil }
  }
}
