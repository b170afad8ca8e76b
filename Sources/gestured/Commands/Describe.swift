import Engine
import LinuxIO

func describe(_ arguments: Arguments) throws {
  let narrator = Narrator()
  if !arguments.has(.config), !arguments.has(.sysfs), let messages = try ServiceClient.ask(.describe) {
    guard !messages.isEmpty else { throw Failure(.permission, ServiceClient.refusal) }
    narrator.say("gestured, as the service runs it")
    for message in messages where message.event == "tree" { narrator.say("  " + message["text"]) }
    return
  }
  let source = ConfigSource(arguments)
  let settings = try source.load().settings
  let core = try? Core(
    settings, sysfs: arguments.sysfs, isRehearsal: true, on: EventLoop(), board: StatusBoard())
  core?.start()
  var lines = core?.devices.hierarchy ?? []
  if core?.devices.isEmpty != false {
    let example = Replay(Demo.device, settings: settings)
    lines.append("\(Demo.device.name): an example, because no touch device can be read here")
    lines += (example.device.map(example.engine.hierarchy) ?? [example.obstacle ?? ""]).map { "  " + $0 }
  }
  narrator.say("gestured, as it would run with \(Files.exists(source.path) ? source.path : "the defaults")")
  for line in lines { narrator.say("  " + line) }
}
