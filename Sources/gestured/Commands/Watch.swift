import Engine
import LinuxIO

func watch(_ arguments: Arguments) throws {
  let (loop, output, isJSON) = (try EventLoop(), Output(), arguments.has(.json))
  var last: String?
  let topics: Set<Interests.Topic> = isJSON ? [.level, .gesture, .action, .decision] : [.level]
  let client = ServiceClient(Interests(topics), on: loop) { message in
    if isJSON { return output.print(message.json) }
    guard message.event == "level", message["light"] == Light.Kind.backlight.rawValue else { return }
    if message["percent"] != last { output.print(message["percent"]) }
    // Something else may set the level before the next gesture, whose first value must then show.
    last = message["final"] == "true" ? nil : message["percent"]
  }
  if !client.isConnected { Log.writeNow("gestured: the service is not running; waiting for it") }
  client.onSilence = { Log.writeNow("gestured: waiting: \(ServiceClient.refusal)") }
  withExtendedLifetime(client) { loop.run() }
}
