import Config
import Formats
import Linux
import Text

/// Runs `gestured config`, which prints the settings in force or edits the user's personal file.
func runConfig(_ arguments: Arguments) throws {
  let (personal, system) = (ConfigSource(personal: arguments), ConfigSource(arguments))
  let (verb, count) = (arguments.operands.first, arguments.operands.count)
  guard !arguments.has(.dryRun) || verb == "set" || verb == "unset" else {
    throw Failure(.usage, "--dry-run applies only to config set and config unset")
  }
  do {
    switch (verb, count) {
    case ("get", 1...2):
      let key = try arguments.operands.dropFirst().first.map(parseKey) ?? SettingKey(path: [])
      // The agent ignores its own file while that has an error, so the error must not hide the other settings.
      let agentFile = (try? ConfigFile.agentRoot()) ?? .empty
      let (file, config) = try personal.load(over: system.load(), and: agentFile)
      try show(key, in: config.values(with: file.agent), asJSON: arguments.has(.json))
    case ("reset", 1):
      let backup = try PersonalFileEditor(path: personal.path).reset()
      let outcome = backup.map { "Your settings are reset, and the old ones are kept in \($0)" }
      if !arguments.has(.json) {
        Output.console.print((outcome ?? "There is nothing to reset in \(personal.path)").printable)
      } else if let backup {
        Output.printJSON("saved") { $0.add("backup", backup) }
      }
    case ("undo", 1):
      try PersonalFileEditor(path: personal.path).undo()
      if !arguments.has(.json) {
        Output.console.print("The last change to \(personal.path) is undone".printable)
      }
    default: try edit(personal.path, arguments)
    }
  } catch let error as SystemError {
    throw Failure(error.isPermission ? .permission : .cannotCreate, "\(error); nothing was changed")
  }
}

private func parseKey(_ text: String) throws -> SettingKey {
  guard let key = SettingKey(parsing: text) else {
    throw Failure(.usage, "\"\(text)\" is not a key; write one as in gesture.brightness.travel")
  }
  return key
}

/// Prints a setting. A string is printed without quotes, for scripts, and a table is printed as one line for
/// each key.
private func show(_ key: SettingKey, in values: ConfigNode, asJSON: Bool) throws {
  let node = try find(key, in: values)
  let lines =
    switch node.value {
    case _ where asJSON: [node.json]
    case .text(let text): [text.printable]
    case .table: node.settings(at: key.path).map { "\(SettingKey(path: $0.path)) = \($0.literal)" }
    default: [node.json]
    }
  let output = Output.console
  for line in lines { output.print(line) }
}

private func find(_ key: SettingKey, in values: ConfigNode) throws -> ConfigNode {
  try key.path.reduce(values) { table, name in
    if let member = table[[name]] { return member }
    let hint = suggestion(for: name, among: table.members.map(\.key))
    throw Failure(.usage, "\(key) is not set" + (hint.isEmpty ? "; gestured config get lists what is" : hint))
  }
}

/// Carries out the `set` and `unset` steps on the command line, and saves all of them or none.
private func edit(_ path: String, _ arguments: Arguments) throws {
  var written: [(key: SettingKey, word: String?)] = []
  var words = arguments.operands[...]
  repeat {
    let count = words.first == "set" ? 3 : 2
    guard words.first == "set" || words.first == "unset", words.count >= count else {
      throw Failure(.usage, "config takes get [KEY], set KEY VALUE, unset KEY, undo or reset")
    }
    let step = Array(words.prefix(count))
    written.append((try parseKey(step[1]), step.dropFirst(2).first))
    words.removeFirst(count)
  } while !words.isEmpty
  let subject = (written.last { $0.word != nil } ?? written[0]).key
  func tell(_ problems: [Problem]) {
    for problem in problems {
      arguments.has(.json) ? Finding(problem).printJSON() : Log.writeNow(problem.text(in: path))
    }
  }
  do {
    let steps = try written.map {
      PersonalFileEditor.Step(key: $0.key, value: try $0.word.map(ConfigNode.init(typed:)))
    }
    let system = try ConfigSource(arguments).load()
    let editor = try PersonalFileEditor(path: path)
    let (bytes, remarks) = try editor.preview(steps, over: system)
    if bytes == editor.old, steps.count == 1, steps[0].value == nil {
      // Report an unknown key, so that a misspelled key does not seem to have been removed.
      _ = try find(subject, in: ConfigFile.config(personal: bytes, over: system).values(with: AgentConfig()))
    }
    let isSaved = try !arguments.has(.dryRun) && editor.save(bytes)
    tell(remarks)
    if isSaved, arguments.has(.json) { Output.printJSON("saved") { _ in } }
  } catch let error as ConfigError {
    if arguments.has(.json) { tell(error.problems) }
    throw Failure(
      .config, lines: error.problems.map { "\(subject) was not changed: \($0.message)".printable })
  }
}
