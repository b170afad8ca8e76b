import Client
import Glibc
import Lights
import Linux
import Wire

/// Runs `gestured watch`, which prints the brightness as it changes, or every event as JSON.
func watch(_ arguments: Arguments) throws {
  // systemd starts programs with SIGPIPE ignored, but `watch` must exit when its reader closes the pipe.
  signal(SIGPIPE, SIG_DFL)
  let loop = try EventLoop()
  let output = Output.console
  let topics: Set<SubscribeRequest.Topic> =
    arguments.has(.json)
    ? [.level, .member, .volume, .gesture, .action, .decision, .status, .pauseState] : [.level]
  let client = try ServiceClient(SubscribeRequest(topics), on: loop)
  if arguments.has(.json) {
    client.onLine = output.print
    client.onDisconnect = { Output.printJSON("disconnected") { _ in } }
  } else {
    let percentages = try PercentageLines(output, on: loop)
    client.onEvent = {
      if case .level(let level) = $0, level.light == Light.Kind.backlight.rawValue { percentages.show(level) }
    }
  }
  if !client.isConnected { Log.writeNow("gestured: the service is not running; waiting for it") }
  client.onSilence = { Log.writeNow("gestured: waiting: \(ServiceClient.refusal)") }
  try withExtendedLifetime(client) { try loop.run() }
}
