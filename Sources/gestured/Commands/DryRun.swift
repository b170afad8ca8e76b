import Engine
import LinuxIO

func dryRun(_ arguments: Arguments) throws {
  let (loop, narrator) = (try EventLoop(), Narrator())
  let client = ServiceClient(
    Interests([.status, .gesture, .decision, .level, .action]), on: loop, onMessage: narrator.tell)
  guard client.isConnected else {
    client.stop()
    return try rehearse(arguments, on: loop, narrator)
  }
  guard !arguments.has(.config), !arguments.has(.sysfs) else {
    throw Failure(
      .usage,
      "the running service holds the devices, so a dry run cannot try other settings. For a true dry run:",
      trueDryRun(arguments))
  }
  narrator.say(
    "The service is running, and the service is the one acting. These are its decisions; Ctrl-C stops.")
  var isRefused = false
  client.onSilence = {
    isRefused = true
    loop.stop()
  }
  withExtendedLifetime(client) { loop.run() }
  if isRefused { throw Failure(.permission, ServiceClient.refusal) }
}

private func rehearse(_ arguments: Arguments, on loop: EventLoop, _ narrator: Narrator) throws {
  let settings = try ConfigSource(arguments).load().settings
  guard !Udev().eventNodes.contains(where: { Clone.original(of: $0) != nil }) else {
    throw Failure(
      .unavailable, "a running gestured holds the devices, and has no socket to follow. For a true dry run:",
      trueDryRun(arguments))
  }
  narrator.say("Dry run: nothing is grabbed or written. Ctrl-C stops.")
  let board = StatusBoard()
  board.listeners.append { narrator.say($0.text) }
  let core = try Core(settings, sysfs: arguments.sysfs, isRehearsal: true, on: loop, board: board)
  core.engine.reports.sink(narrator.tell)
  core.start()
  for line in core.engine.choice(for: settings.defaults.backlight).rejections {
    narrator.say("backlight: " + line)
  }
  if core.devices.isEmpty, let denial = core.devices.denial {
    throw Failure(.permission, "\(denial); run it with sudo")
  }
  withExtendedLifetime(core) { loop.run() }
}

private func trueDryRun(_ arguments: Arguments) -> [String] {
  let options = [Arguments.Option.config, .sysfs].compactMap { option in
    arguments[option].map { " --\(option.rawValue) \($0.shellQuoted)" }
  }
  return [
    "  sudo systemctl stop gestured", "  sudo gestured --dry-run" + options.joined(),
    "  sudo systemctl start gestured",
  ]
}

extension String {
  /// The text as one word of a command that a person may paste.
  var shellQuoted: String {
    if allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "/._-".contains($0)) }) { return self }
    return "'" + unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
  }
}
