import Config
import Formats
import Linux
import Text

func check(_ arguments: Arguments) throws {
  guard arguments.operands.isEmpty || !arguments.has(.config) else {
    throw Failure(.usage, "check takes one file, with --config or without it")
  }
  let source = ConfigSource(path: arguments.operands.first ?? arguments[.config])
  let root = try parse(source)
  if source.isExplicit, AgentConfig.isMeant(by: root, named: source.path.fileName) {
    return try checkAgent(root, at: source.path, beside: try? ConfigSource(path: nil).load().settings)
  }
  let config: Config
  do { config = try ConfigFile.config(from: root) } catch { throw Failure(error, in: source.path) }
  for warning in config.warnings { Log.writeNow(warning.text(in: source.path)) }
  let console = ConsoleReporter()
  console.say(
    Files.exists(source.path) ? "\(source.path): ok" : "\(source.path): not there, so the defaults apply")
  for line in explain(config.settings) { console.say("  " + line) }

  let agentPath = ConfigFile.agentPath
  guard !source.isExplicit, Files.exists(agentPath) else { return }
  try checkAgent(parse(ConfigSource(path: agentPath)), at: agentPath, beside: config.settings)
}

/// The defaults, and then what each device's table changes.
private func explain(_ settings: Settings) -> [String] {
  func lines(_ profile: Profile) -> [String] {
    let enabled = profile.bindings.filter(\.isEnabled)
    let bindings = enabled.map { binding in
      let cost =
        binding.isUsualDimmer && profile.suppress ? binding.desktopSwipe.map { "; takes \($0)" } : nil
      return "\(binding.name): \(binding.explanation)" + (cost ?? "")
    }
    return bindings
      + [profile.backlight, profile.keyboardBacklight].filter { light in
        enabled.contains { $0.action.light == light }
      }.map(\.explanation)
  }
  let defaults = lines(settings.defaults)
  return defaults
    + settings.deviceTables.flatMap { table -> [String] in
      let off = zip(settings.defaults.bindings, table.profile.bindings).filter {
        $0.isEnabled && !$1.isEnabled
      }
      let changes = lines(table.profile).filter { !defaults.contains($0) } + off.map { "\($0.0.name): off" }
      return changes.isEmpty ? [] : ["device \(table.name):"] + changes.map { "  " + $0 }
    }
}

/// `settings` are the service's, if they can be read.
private func checkAgent(_ root: ConfigNode, at path: String, beside settings: Settings?) throws(Failure) {
  let config: AgentConfig
  do { config = try AgentConfig(root) } catch { throw Failure(error, in: path) }
  for warning in settings.map(config.warnings) ?? [] { Log.writeNow("\(path): warning: \(warning)") }
  let console = ConsoleReporter()
  console.say("\(path): ok")
  console.say("  indicator: \(config.indicator.rawValue)")
  for (name, words) in config.commands.sorted(by: { $0.key < $1.key }) {
    console.say("  \(name): runs \(words.map(\.shellQuoted).joined(separator: " "))")
  }
}

private func parse(_ source: ConfigSource) throws(Failure) -> ConfigNode {
  do { return try ConfigFile.root(at: source.path, mayBeMissing: !source.isExplicit) } catch {
    throw Failure(error, in: source.path)
  }
}
