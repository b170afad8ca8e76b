import Config
import Formats
import Linux
import Text

/// Runs `gestured config`, which prints the settings in force or edits the user's personal file.
func runConfig(_ arguments: Arguments) throws {
  let (verb, words) = (arguments.operands.first, Array(arguments.operands.dropFirst()))
  let (personal, system) = (ConfigSource(personal: arguments), ConfigSource(arguments))
  let keys = try words.prefix(1).map { text in
    guard let key = SettingKey(parsing: text) else {
      throw Failure(.usage, "\"\(text)\" is not a key; write one as in gesture.brightness.travel")
    }
    return key
  }
  var remarks: [Problem] = []
  switch (verb, words.count) {
  case ("get", 0...1):
    // The agent ignores its own file while that has an error, so the error must not hide the other settings.
    let agentFile = (try? ConfigFile.agentRoot()) ?? .empty
    let (file, config) = try personal.load(over: system.load(), and: agentFile)
    try show(
      keys.first ?? SettingKey(path: []), in: config.values(with: file.agent), asJSON: arguments.has(.json))
  case ("set", 2):
    let value: ConfigNode
    do { value = try ConfigNode(typed: words[1]) } catch { throw refusal(of: keys[0], error.problems) }
    remarks = try edit(keys[0], to: value, in: personal.path, over: system.load())
  case ("unset", 1):
    remarks = try edit(keys[0], to: nil, in: personal.path, over: system.load())
  case ("reset", 0): try reset(personal.path)
  default:
    throw Failure(.usage, "config takes get [KEY], set KEY VALUE, unset KEY or reset")
  }
  for remark in remarks {
    if arguments.has(.json) {
      Finding(level: remark.isWarning ? .note : .problem, topic: .personal, text: remark.message).printJSON()
    } else {
      Log.writeNow(remark.text(in: personal.path))
    }
  }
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

/// Sets a key, or removes the key if `value` is nil. The file is saved only if the service would accept the
/// result, or if the edit improves a file that already had errors. Returns the new warnings, or the
/// errors that remain.
private func edit(_ key: SettingKey, to value: ConfigNode?, in path: String, over system: Config) throws
  -> [Problem]
{
  let file = try convertingFileErrors { try EditedFile(path: path) }
  let old = try convertingFileErrors { try file.read(limit: ConfigFile.sizeLimit + 1) }
  var document = try Failure.convertingConfigErrors(path) { () throws(ConfigError) in try Document(old) }
  let before = Result { () throws(ConfigError) in try ConfigFile.config(personal: old, over: system) }
  do { if let value { try document.set(key, to: value) } else { try document.unset(key) } } catch {
    throw refusal(of: key, error.problems)
  }
  let config: Config
  do { config = try ConfigFile.config(personal: document.bytes, over: system) } catch {
    guard case .failure(let earlier) = before else { throw refusal(of: key, error.problems) }
    let lasting = earlier.problems.filter { error.problems.map(\.message).contains($0.message) }
    let isNew = error.problems.count > lasting.count
    // A user fixes several errors one at a time, so errors may remain. Removing a key is always allowed,
    // because a removal can reveal an error that the key was hiding.
    guard document.bytes != old, value == nil || !isNew && lasting.count < earlier.problems.count else {
      // Errors that the file already had get a line number. New errors do not, because the edit was not
      // saved.
      throw lasting.isEmpty ? refusal(of: key, error.problems) : Failure(lasting, in: path)
    }
    try convertingFileErrors { try file.replace(with: document.bytes) }
    return error.problems
  }
  guard document.bytes != old else {
    // Report an unknown key, so that a misspelled key does not seem to have been removed.
    if value == nil { _ = try find(key, in: config.values(with: AgentConfig())) }
    return []
  }
  try convertingFileErrors { try file.replace(with: document.bytes) }
  let known = ((try? before.get())?.warnings ?? []).map(\.message)
  return config.warnings.filter { !known.contains($0.message) }
}

/// Empties the personal file, whatever it holds, and keeps its old contents beside it.
private func reset(_ path: String) throws {
  let backup: String? = try convertingFileErrors {
    let file = try EditedFile(path: path)
    guard !(try file.read(limit: 1)).isEmpty else { return nil }
    let backup = try file.backUp()
    try file.replace(with: [])
    return backup
  }
  let outcome = backup.map { "Your settings are reset, and the old ones are kept in \($0)" }
  Output.console.print((outcome ?? "There is nothing to reset in \(path)").printable)
}

private func refusal(of key: SettingKey, _ problems: [Problem]) -> Failure {
  Failure(.config, lines: problems.map { "\(key) was not changed: \($0.message)".printable })
}

private func convertingFileErrors<Value>(_ body: () throws -> Value) throws -> Value {
  do { return try body() } catch let error as SystemError {
    throw Failure(error.isPermission ? .permission : .cannotCreate, "\(error); nothing was changed")
  }
}
