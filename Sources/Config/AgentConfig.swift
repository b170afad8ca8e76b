/// The validated settings of a user's agent: the on-screen indicator and the commands, as in `agent.toml`.
package struct AgentConfig: Equatable, Sendable {
  /// The on-screen display that shows a level while a gesture changes it.
  package enum Indicator: String, CaseIterable, Sendable {
    case auto, plasma, gnome, cinnamon, budgie, pantheon, phosh, cosmic, dms, noctalia
    case swayosd, notification, none
  }

  /// The top-level keys that belong to the agent.
  static let keys = ["indicator", "command"]

  package var indicator = Indicator.auto
  /// The argument array for each gesture's name.
  package var commands: [String: [String]] = [:]

  /// The keys and their values, as `gestured config get` prints them.
  var values: [ConfigNode] {
    var config = self
    let file = TableReader(.empty)
    config.read(file)
    return file.values.members
  }

  package init() {}

  package init(_ root: ConfigNode) throws(ConfigError) {
    let file = TableReader(root)
    self.init(file)
    file.refuseUnknownKeys()
    guard file.findings.problems.isEmpty else { throw ConfigError(file.findings.problems) }
  }

  init(_ file: TableReader) { read(file) }

  private mutating func read(_ file: TableReader) {
    let expected =
      "a list of the program and its arguments, such as [\"notify-send\", \"hello\"]; no shell splits it"
    let arguments = ValueFormat<[String]>(
      expected: { _ in expected },
      parse: { value in
        guard case .list(let items) = value else { return nil }
        let words = items.compactMap(\.value.text).filter { !$0.utf8.contains(0) }
        return words.count == items.count && words.first?.isEmpty == false ? words : nil
      }, print: Format.texts().print)
    file.read("indicator", Format.choice(), into: &indicator, .anyone)
    file.tables("command", implied: commands.keys.sorted()) { table in
      if !BindingsReader.isValid(name: table.name) {
        table.addError("no gesture can have this name; use the name of its [gesture.NAME] table")
      }
      table.read("run", arguments.optional, into: &commands[table.name], .anyone)
      if !table.has("run") { table.addError("this command needs run: \(expected)") }
    }
  }
}
