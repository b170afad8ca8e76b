import Config
import Linux

func check(_ arguments: Arguments) throws {
  let source = ConfigSource(arguments)
  let config = try source.load()
  for warning in config.warnings { Log.writeNow(warning.text(in: source.path)) }
  let enabled = config.settings.defaults.bindings.filter(\.isEnabled)
  let console = ConsoleReporter()
  console.say(
    Files.exists(source.path) ? "\(source.path): ok" : "\(source.path): not there, so the defaults apply")
  for binding in enabled {
    console.say("  \(binding.name): \(binding.summary): \(binding.action.name.rawValue)")
  }
}
