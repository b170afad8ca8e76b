import Client
import Daemon
import Linux
import Text
import Wire

/// Runs `gestured --dry-run`, which prints the result of each touch and changes nothing itself. If the
/// service is running, the command prints the service's decisions.
func dryRun(_ arguments: Arguments) throws {
  let loop = try EventLoop()
  let console = ConsoleReporter()
  var request = SubscribeRequest([.status, .gesture, .decision, .level, .member, .volume, .action, .focus])
  if !arguments.has(.verbose) { request.topics.insert(.touch) }
  let client = try ServiceClient(request, on: loop)
  guard client.isConnected else { return try runStandalone(arguments, console) }
  guard !arguments.has(.config), !arguments.has(.sysfs) else {
    throw Failure(
      .usage,
      "the service is running, so a dry run cannot try other settings. Stop it for the test:",
      standaloneDryRunCommands(arguments))
  }
  console.printLine("The service is running and still acts, so gestures do take effect.")
  console.printLine("This shows what it makes of each touch. Ctrl-C ends only this view.")
  if let system = try? ConfigSource(arguments).load() {
    do { _ = try ConfigSource(personal: arguments).load(over: system) } catch {
      for line in error.lines + [Doctor.lastGoodSettings] { console.printLine(line) }
    }
  }
  client.onEvent = console.printEvent
  client.onSilence = loop.stop
  try withExtendedLifetime(client) { try loop.run() }
  throw Failure(.permission, ServiceClient.refusal)
}

private func runStandalone(_ arguments: Arguments, _ console: ConsoleReporter) throws {
  // This loop is a new one, so that the client which found no service does not go on trying to connect.
  let loop = try EventLoop()
  let config = try ConfigSource(arguments).load()
  guard !Udev().eventNodes.contains(where: { Clone.original(of: $0) != nil }) else {
    throw Failure(
      .unavailable, "another gestured is using the devices and cannot be reached. Stop it for the test:",
      standaloneDryRunCommands(arguments))
  }
  console.printLine("The service is stopped, so no gesture takes effect and the desktop gets every touch.")
  console.printLine("This dry run shows what the service would do. Ctrl-C ends it.")
  let host = try DaemonHost(config, mode: .dryRun, sysfs: arguments.sysfs, on: loop)
  host.log = { console.printLine($0.text) }
  host.narrate = { if $0.belongs(inDigest: !arguments.has(.verbose)) { console.printEvent($0) } }
  try host.start()
  for line in host.daemon.conditions.choice(for: config.settings.defaults.backlight).rejections {
    console.printLine("backlight: " + line)
  }
  if !host.daemon.hasDevices, let denial = host.daemon.denial {
    throw Failure(.permission, "\(denial); run it with sudo")
  }
  try withExtendedLifetime(host) { try loop.run() }
}

private func standaloneDryRunCommands(_ arguments: Arguments) -> [String] {
  let options = [Arguments.Option.config, .sysfs].compactMap { option in
    arguments[option].map { " --\(option.rawValue) \($0.shellQuoted)" }
  }
  return [
    "  sudo systemctl stop gestured", "  sudo gestured --dry-run" + options.joined(),
    "  sudo systemctl start gestured",
  ]
}
