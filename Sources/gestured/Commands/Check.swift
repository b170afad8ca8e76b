import Config
import Formats
import Linux
import Text

/// Runs `gestured check`, which validates the config files and explains what they will do.
func check(_ arguments: Arguments) throws {
  guard arguments.operands.isEmpty || !arguments.has(.config) else {
    throw Failure(.usage, "check takes one file, with --config or without it")
  }
  let named = ConfigSource(path: arguments.operands.first ?? arguments[.config])
  let root = try named.root()
  // The named file is checked as the system's, unless its path or its keys show that it is a user's.
  let mayBeUsers = named.isExplicit && !arguments.has(.userConfig)
  let isPersonal =
    mayBeUsers && Files.resolve(named.path) ?? named.path == Files.resolve(ConfigFile.personalPath)
  let isAgents = mayBeUsers && !isPersonal && AgentConfig.isMeant(by: root, named: named.path.fileName)
  let system = isPersonal || isAgents ? ConfigSource(path: nil) : named
  let personal = isPersonal ? named : ConfigSource(personal: arguments)
  let agent = isAgents ? named : !system.isExplicit && Files.exists(ConfigFile.agentPath) ? .agent : nil
  let console = ConsoleReporter()
  func say(_ line: String) { if !arguments.has(.json) { console.printLine(line) } }
  var config = try system.load(isPersonal || isAgents ? nil : root)
  let systemGestures = config.settings.defaults.bindings.map(\.name)
  for warning in config.warnings { Log.writeNow(warning.text(in: system.path)) }
  say(system.summary)
  // The agent ignores its own file while that has an error, so the error must not shut the settings window.
  let agentFile = try arguments.has(.json) ? .empty : agent?.loadAgentFile(isAgents ? root : nil) ?? .empty
  if let agent { say(agent.summary) }
  var file = PersonalFile()
  if personal.isExplicit || !system.isExplicit {
    (file, config) = try personal.load(isPersonal ? root : nil, over: config, and: agentFile)
    for warning in config.warnings { Log.writeNow(warning.text(in: personal.path)) }
    for warning in file.agent.warnings(beside: config.settings) { Log.writeNow("warning: \(warning)") }
    say(personal.summary)
  }
  let hasNamedActions = config.settings.actions.contains { if case .desktop = $0 { true } else { false } }
  let availability = Availability(config.settings, needsDesktop: hasNamedActions || arguments.has(.json))
  guard !arguments.has(.json) else { return availability.printJSON(systemGestures: systemGestures) }
  for line in explain(config.settings, availability) + explain(file.agent) { say("  " + line) }
  for desktop in DesktopAdvice.running(among: Process.others()) {
    desktop.swipeNote(for: config.settings.defaults)?.print(on: console)
  }
}

/// Returns lines that explain the default settings, and then what each device's table changes.
private func explain(_ settings: Settings, _ availability: Availability) -> [String] {
  func lines(_ profile: Profile) -> [String] {
    let enabled = profile.bindings.filter(\.isEnabled)
    let bindings = enabled.map { binding in
      let cost =
        binding.isUsualDimmer && profile.suppress != false
        ? binding.desktopSwipe.map { "; takes \($0)" } : nil
      return "\(binding.name): \(binding.explanation)" + (cost ?? "")
        + (availability.fault(of: binding).map { "; inactive, because " + $0 } ?? "")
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

/// Returns lines that give the agent's indicator and commands.
private func explain(_ agent: AgentConfig) -> [String] {
  ["indicator: \(agent.indicator.rawValue)"]
    + agent.commands.sorted { $0.key < $1.key }.map { name, words in
      "\(name): runs \(words.map(\.shellQuoted).joined(separator: " "))"
    }
}
