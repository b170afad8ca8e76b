import Config
import Formats
import Linux
import Text

/// Runs `gestured check`, which validates the config files and explains what they will do.
func check(_ arguments: Arguments) throws {
  guard arguments.operands.isEmpty || !arguments.has(.config) else {
    throw Failure(.usage, "check takes one file, with --config or without it")
  }
  var arguments = arguments
  // Check the user's personal file as a personal file, even if the command line names it as an operand.
  if let named = arguments.operands.first, !arguments.has(.userConfig),
    Files.resolve(named) ?? named == Files.resolve(ConfigFile.personalPath)
  {
    arguments.moveOperand(to: .userConfig)
  }
  let source = ConfigSource(path: arguments.operands.first ?? arguments[.config])
  let root = try source.root()
  if source.isExplicit, AgentConfig.isMeant(by: root, named: source.path.fileName) {
    return try checkAgent(root, at: source.path, beside: try? ConfigSource(path: nil).load().settings)
  }
  let config = try source.config(from: root)
  for warning in config.warnings { Log.writeNow(warning.text(in: source.path)) }
  let console = ConsoleReporter()
  console.printLine(
    Files.exists(source.path) ? "\(source.path): ok" : "\(source.path): not there, so the defaults apply")
  let personal = PersonalSource(arguments)
  let hasPersonal = personal.isExplicit || !source.isExplicit && Files.exists(personal.path)
  let hasAgent = !source.isExplicit && Files.exists(ConfigFile.agentPath)
  if !hasPersonal { for line in explain(config.settings) { console.printLine("  " + line) } }
  guard hasPersonal || hasAgent else { return }
  let agentRoot = hasAgent ? try ConfigSource(path: ConfigFile.agentPath).root() : .empty
  guard hasPersonal else {
    return try checkAgent(agentRoot, at: ConfigFile.agentPath, beside: config.settings)
  }
  let base = try agentConfig(agentRoot, at: ConfigFile.agentPath)
  if hasAgent { console.printLine("\(ConfigFile.agentPath): ok") }
  try checkPersonal(personal, over: config, and: base)
}

/// Checks the personal file, and prints the combined effect of the system, agent and personal files.
private func checkPersonal(_ source: PersonalSource, over system: Config, and base: AgentConfig)
  throws(Failure)
{
  let (file, config) = try source.load(over: system)
  let agent = file.agent(over: base)
  for warning in config.warnings { Log.writeNow(warning.text(in: source.path)) }
  report(agent, at: source.path, beside: config.settings, after: explain(config.settings))
}

/// Returns lines that explain the default settings, and then what each device's table changes.
private func explain(_ settings: Settings) -> [String] {
  func lines(_ profile: Profile) -> [String] {
    let enabled = profile.bindings.filter(\.isEnabled)
    let bindings = enabled.map { binding in
      let cost =
        binding.isUsualDimmer && profile.suppress ? binding.desktopSwipe.map { "; takes \($0)" } : nil
      return "\(binding.name): \(binding.explanation)" + (cost ?? "")
    }
    return bindings
      + profile.levels.filter { level in enabled.contains { $0.action.level == level } }.map(\.explanation)
  }
  let defaults = lines(settings.defaults)
  return defaults + [settings.pause.explanation].compactMap { $0 }
    + settings.deviceTables.flatMap { table -> [String] in
      let off = zip(settings.defaults.bindings, table.profile.bindings).filter {
        $0.isEnabled && !$1.isEnabled
      }
      let changes = lines(table.profile).filter { !defaults.contains($0) } + off.map { "\($0.0.name): off" }
      return changes.isEmpty ? [] : ["device \(table.name):"] + changes.map { "  " + $0 }
    }
}

/// Checks an agent's config file. `settings` are the service's settings, or nil if they cannot be read.
private func checkAgent(_ root: ConfigNode, at path: String, beside settings: Settings?) throws(Failure) {
  report(try agentConfig(root, at: path), at: path, beside: settings)
}

private func agentConfig(_ root: ConfigNode, at path: String) throws(Failure) -> AgentConfig {
  try Failure.convertingConfigErrors(path) { () throws(ConfigError) in try AgentConfig(root) }
}

private func report(
  _ config: AgentConfig, at path: String, beside settings: Settings?, after lines: [String] = []
) {
  for warning in settings.map(config.warnings) ?? [] { Log.writeNow("\(path): warning: \(warning)") }
  let console = ConsoleReporter()
  console.printLine("\(path): ok")
  for line in lines { console.printLine("  " + line) }
  console.printLine("  indicator: \(config.indicator.rawValue)")
  for (name, words) in config.commands.sorted(by: { $0.key < $1.key }) {
    console.printLine("  \(name): runs \(words.map(\.shellQuoted).joined(separator: " "))")
  }
}
