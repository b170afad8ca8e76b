import Text

/// Reads the keys of one TOML table. Each call of `read` is the one declaration of its key: the errors, the values that
/// `gestured config get` prints and the limits on personal files all follow from it.
///
/// A bad value is noted and leaves the default in place, so that one pass finds every problem.
final class TableReader {
  /// The errors, warnings and keys that the readers of all tables in one file have collected.
  final class Findings {
    /// The maximum number of problems to list. A file with more is not a config file, and listing them all
    /// would only take time.
    static let limit = 100
    var problems: [Problem] = []
    var warnings: [Problem] = []
    /// The settings that a personal file may not make.
    var refusals: [Problem] = []
    /// The positions of the system's keys that a personal file has made meaningless.
    var obsoleteKeys: [Position] = []
    var declaredKeys: Set<String> = []
  }

  /// The system's settings, against which a personal file is judged.
  struct System {
    /// The keys that the system's file sets.
    let written: ConfigNode
    /// Every key, with the value from that file or the default.
    let inForce: ConfigNode
  }

  let position: Position
  let findings: Findings
  /// Whether the file has this table. A table that the file lacks is read only to record its defaults.
  let isWritten: Bool
  /// Whether a problem has made the table's other keys impossible to check.
  var isAbandoned = false
  private let path: [String]
  private let entries: [ConfigNode]
  /// The system's settings, if the file is a personal file merged over them.
  private let system: System?
  private var knownKeys: [String] = []
  private var recorded: [ConfigNode] = []
  /// While this text is set, the keys being read do not apply. The text names what they do not apply to, for
  /// the error.
  private var mismatch: String?

  convenience init(_ root: ConfigNode, over system: System? = nil) {
    self.init(root, at: [], position: root.position, system: system, findings: Findings())
  }

  private init(
    _ node: ConfigNode?, at path: [String], position: Position, system: System?, findings: Findings
  ) {
    self.path = path
    self.position = node.map { $0.keyPosition.isInherited ? $0.position : $0.keyPosition } ?? position
    self.system = system
    self.findings = findings
    isWritten = node != nil
    entries = node?.members ?? []
  }

  var name: String { path.last ?? "" }

  /// Every key that was read, with its written or default value.
  var values: ConfigNode { .empty.with(recorded) }

  /// Whether the keys being read apply. The value is false inside a `keys(if:for:)` whose condition is false.
  var doKeysApply: Bool { mismatch == nil }

  func has(_ key: String) -> Bool { entry(key) != nil }

  /// Declares a key, and reads it into `value`, which holds the default. Returns the key's node if its value was taken.
  @discardableResult
  func read<Value>(
    _ key: String, _ format: ValueFormat<Value>, into value: inout Value,
    _ access: KeyAccess<Value> = .rootOnly
  ) -> ConfigNode? {
    findings.declaredKeys.insert(key)
    if let mismatch {
      refuse(key, because: mismatch)
      return nil
    }
    knownKeys.append(key)
    defer { if let printed = format.print(value) { record(key, printed) } }
    guard let node = entry(key) else { return nil }
    guard let parsed = format.parse(node.value) else {
      addError(at: node.position, "\(key) must be \(format.expected(node.value))")
      return nil
    }
    value = parsed
    if let refusal = refusal(of: node, parsed, format, access) {
      findings.refusals.append(refusal.problem(with: path + [key], at: node.keyPosition))
    }
    return node
  }

  /// Reads the keys in `body` if they apply. If not, each of them that the table has is an error, which names `subject`.
  func keys(if doApply: Bool, for subject: String, _ body: () -> Void) {
    let outer = mismatch
    if !doApply { mismatch = outer ?? subject }
    body()
    mismatch = outer
  }

  /// Reads the table `key` with `body`. A table that the file lacks is read as an empty one.
  func table(_ key: String, _ body: (TableReader) -> Void) {
    knownKeys.append(key)
    var node = entry(key)
    if let written = node, !written.isTable {
      addError(at: written.position, "\(key) must be a table, which starts with a line in single brackets")
      node = nil
    }
    let reader = TableReader(node, at: path + [key], position: position, system: system, findings: findings)
    body(reader)
    reader.refuseUnknownKeys()
    record(key, reader.values.value)
  }

  /// Reads each `[key.NAME]` table with `body`, in the file's order. The `implied` ones are read even if the file lacks
  /// them.
  func tables(_ key: String, implied: [String] = [], _ body: (TableReader) -> Void) {
    table(key) { group in
      let names = group.entries.sorted { $0.keyPosition < $1.keyPosition }.map(\.key)
      guard names.count <= Config.tableLimit else {
        group.isAbandoned = true
        return group.addError(
          about: names[Config.tableLimit],
          "there are more than \(Config.tableLimit) [\(key).NAME] tables; remove some")
      }
      for name in implied.filter({ !names.contains($0) }) + names { group.table(name, body) }
    }
  }

  /// Notes an error at the value of `key`, or at the table if there is no such key.
  func addError(about key: String? = nil, _ message: String) {
    addError(at: key.flatMap(entry)?.position ?? position, message)
  }

  /// Records an error. Past the limit on problems the message is not even built, since finding a suggestion
  /// takes time.
  func addError(at position: Position, _ message: @autoclosure () -> String, conflict: Conflict? = nil) {
    guard isWritten, findings.problems.count < Findings.limit else { return }
    findings.problems.append(Problem(at: position, message(), conflict: conflict))
  }

  func warn(at position: Position, _ message: String) {
    findings.warnings.append(Problem(at: position, message, isWarning: true))
  }

  /// Warns that a key has no effect, if the file has the key. `circumstance` says when the key has no effect,
  /// and what to do.
  func warn(ineffective node: ConfigNode?, _ circumstance: String) {
    if let node { warn(at: node.keyPosition, "\(node.key) has no effect \(circumstance)") }
  }

  func entry(_ key: String) -> ConfigNode? { entries.first { $0.key == key } }

  func refuseUnknownKeys(suggesting otherKeys: [String] = []) {
    for entry in entries where !knownKeys.contains(entry.key) {
      guard findings.problems.count < Findings.limit else { return }
      let advice = Self.advice(forForeignKey: entry.key)
      guard advice != nil || !isAbandoned else { continue }
      let keys = knownKeys + otherKeys
      let hint = advice ?? suggestion(for: entry.key, among: keys)
      let remedy = hint.isEmpty ? "; the keys here are " + keys.joined(separator: ", ") : hint
      addError(at: entry.keyPosition, "unknown key \"\(entry.key.prefix(60))\"" + remedy)
    }
  }

  private func record(_ key: String, _ value: ConfigNode.Value) {
    recorded.append(ConfigNode(key: key, at: .start, value, at: .start))
  }

  /// Refuses a key that is spelled right but means nothing here.
  private func refuse(_ key: String, because subject: String) {
    guard let entry = entry(key), !knownKeys.contains(key) else { return }
    knownKeys.append(key)
    // A personal file that changes a gesture has no way to remove the system's keys for the old one.
    guard !entry.position.isInherited else { return findings.obsoleteKeys.append(entry.position) }
    addError(at: entry.position, "\(key) does not apply to \(subject); remove it")
  }

  private func refusal<Value>(
    of node: ConfigNode, _ value: Value, _ format: ValueFormat<Value>, _ access: KeyAccess<Value>
  ) -> Refusal? {
    guard let system, !node.position.isInherited else { return nil }
    // A device table that only the personal file has inherits from the defaults, where the keys directly
    // under that table are in `[input]`.
    let own = path + [node.key]
    let inherited =
      path.first != "device" ? own : path.count == 2 ? ["input", node.key] : Array(own.dropFirst(2))
    let allowed = (system.inForce[own] ?? system.inForce[inherited])?.value
    switch access {
    case .anyone: return nil
    case .rootOnly: return format.print(value) == allowed ? nil : Refusal(to: "set this key")
    case .withinWrittenLimit where system.written[own] ?? system.written[inherited] == nil: return nil
    case .narrowOnly(let judge), .withinWrittenLimit(let judge):
      return allowed.flatMap(format.parse).flatMap { judge(value, $0) }
    }
  }

  /// Returns the end of the error for a key that people expect from other programs.
  private static func advice(forForeignKey key: String) -> String? {
    switch key.lowercased() {
    case "speed", "sensitivity":
      "; a gesture's speed is its travel, the millimetres for the whole range, so more is slower"
    case "command", "run", "exec":
      "; a command is written as run = \"PROGRAM\" in a [gesture.NAME] table of ~/.config/gestured/gestured.toml, "
        + "which check takes with --user-config"
    default: nil
    }
  }
}

extension ConfigNode {
  fileprivate var isTable: Bool { if case .table = value { true } else { false } }

  /// Each text of this list with its place in the file, or this one text.
  var texts: [(text: String, position: Position)] {
    let items = if case .list(let items) = value { items } else { [self] }
    return items.compactMap { item in item.value.text.map { ($0, item.position) } }
  }
}
