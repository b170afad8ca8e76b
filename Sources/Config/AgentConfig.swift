import Text

/// The validated settings of a user's agent: the on-screen indicator and the commands, as in `agent.toml`.
package struct AgentConfig: Equatable, Sendable {
  /// The on-screen display that shows a level while a gesture changes it.
  package enum Indicator: String, CaseIterable, Sendable {
    case auto, plasma, gnome, cinnamon, budgie, pantheon, phosh, cosmic, dms, noctalia
    case swayosd, notification, none
  }

  /// The top-level keys that belong to the agent.
  static let keys = ["indicator", "command"]
  /// The key that gives a command, in a `[command.NAME]` table or in the gesture's own table.
  static let commandKey = "run"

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
    file.read("indicator", Format.choice(), into: &indicator, .anyone)
    file.tables("command", implied: commands.keys.sorted()) { table in
      if !BindingsReader.isValid(name: table.name) {
        table.addError("no gesture can have this name; use the name of its [gesture.NAME] table")
      }
      table.read(Self.commandKey, Format.command.optional, into: &commands[table.name], .anyone)
      if !table.has(Self.commandKey) { table.addError("this command needs run, such as run = \"firefox\"") }
    }
  }
}

extension Format {
  /// The format of a program with its arguments, given as a list or as one line.
  fileprivate static var command: ValueFormat<[String]> {
    func words(in value: ConfigNode.Value) throws(ShellWordsError) -> [String]? {
      let words = try value.text?.shellWords() ?? texts(limit: .max).parse(value) ?? []
      return words.first?.isEmpty == false && !words.contains { $0.utf8.contains(0) } ? words : nil
    }
    return ValueFormat(
      expected: { value in
        do throws(ShellWordsError) { _ = try words(in: value) } catch {
          guard case .needsShell(let character) = error else { return "a line whose quotes are all closed" }
          let remedy = character == "~" ? "write the whole path" : "write sh -c '...' to have one"
          return
            "a line with no bare \(character == "\n" ? "line break" : "\(character)"), since no shell runs it; \(remedy)"
        }
        return "a program and its arguments, such as \"notify-send hello\" or [\"notify-send\", \"hello\"]"
      }, parse: { try? words(in: $0) }, print: texts().print)
  }
}
