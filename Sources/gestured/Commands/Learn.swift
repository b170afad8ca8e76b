import Client
import Config
import Gestures
import Linux
import Wire

/// Runs `gestured learn`, which waits for one gesture and prints the keys that describe it in a config.
func learn(_ arguments: Arguments) throws {
  let loop = try EventLoop()
  let client = try ServiceClient(SubscribeRequest([.learn, .action]), on: loop)
  guard client.isConnected else { throw Failure.serviceIsStopped }
  var outcome = Result<Binding, Failure>.failure(
    Failure(.noInput, "no gesture was made in 30 s; gestured doctor says if gestures are paused or held back")
  )
  func finish(_ result: Result<Binding, Failure>) {
    outcome = result
    loop.stop()
  }
  client.onSilence = { finish(.failure(Failure(.permission, ServiceClient.refusal))) }
  client.onDisconnect = { finish(.failure(.serviceIsStopped)) }
  client.onEvent = { event in
    switch event {
    case .hello:
      Log.writeNow("Tap, hold or swipe with three or more fingers, or pinch or rotate with two or more.")
    case .command(let update):
      if let binding = Settings.learnable.first(where: { $0.name == update.name }) {
        finish(.success(binding))
      }
    default: break
    }
  }
  let limit = try loop.timer(loop.stop)
  limit.due = .now + Settings.learningTime
  try withExtendedLifetime((client, limit)) { try loop.run() }

  let binding = try outcome.get()
  let (type, direction) = binding.learnedMovement
  let taps = if case .tap(let count) = binding.kind, count > 1 { count } else { Int?.none }
  guard !arguments.has(.json) else {
    return Output.printJSON("movement") { object in
      object.add("type", type)
      object.add("fingers", binding.fingers)
      if let direction { object.add("direction", direction) }
      if let taps { object.add("taps", taps) }
    }
  }
  let lines = [
    "type = \"\(type)\"", "fingers = \(binding.fingers)", direction.map { "direction = \"\($0)\"" },
    taps.map { "taps = \($0)" },
  ]
  Output.console.print(lines.compactMap { $0 }.joined(separator: "\n"))
}
