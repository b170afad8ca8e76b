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
  guard let client = try connect(on: loop, isDigest: !arguments.has(.verbose)) else {
    return try runStandalone(arguments, on: loop, console)
  }
  guard !arguments.has(.config), !arguments.has(.sysfs) else {
    throw Failure(
      .usage,
      "the running service holds the devices, so a dry run cannot try other settings. For a true dry run:",
      standaloneDryRunCommands(arguments))
  }
  console.printLine(
    "The service is running, and the service is the one acting. These are its decisions; Ctrl-C stops.")
  client.onEvent = console.printEvent
  client.onSilence = loop.stop
  try withExtendedLifetime(client) { try loop.run() }
  throw Failure(.permission, ServiceClient.refusal)
}

/// Connects to the running service, or returns nil if there is none. A service that does not know the topic
/// `touch` ignores that topic, and sends every step of a gesture.
private func connect(on loop: EventLoop, isDigest: Bool) throws -> ServiceClient? {
  var request = SubscribeRequest([.status, .gesture, .decision, .level, .member, .volume, .action, .focus])
  if isDigest { request.topics.insert(.touch) }
  let client = try ServiceClient(request, on: loop)
  return client.isConnected ? client : nil
}

private func runStandalone(_ arguments: Arguments, on loop: EventLoop, _ console: ConsoleReporter)
  throws
{
  let config = try ConfigSource(arguments).load()
  guard !Udev().eventNodes.contains(where: { Clone.original(of: $0) != nil }) else {
    throw Failure(
      .unavailable, "a running gestured holds the devices, and has no socket to follow. For a true dry run:",
      standaloneDryRunCommands(arguments))
  }
  console.printLine("Dry run: nothing is grabbed or written. Ctrl-C stops.")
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
