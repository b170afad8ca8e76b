import Client
import Text
import Wire

/// Runs `gestured pause`, which asks the service to leave every touch to the desktop.
func pause(_ arguments: Arguments) throws {
  var seconds: Int?
  if !arguments.operands.isEmpty {
    let text = arguments.operands.joined(separator: " ")
    seconds = Int(duration: text)
    guard let seconds, (1...PauseRequest.longest).contains(seconds) else {
      throw Failure(
        .usage, "\"\(text.prefix(60))\" is not a duration from 1s to 365d; write it as 90s, 30m or 1h30m")
    }
  }
  try ask(.begin(seconds: seconds))
  ConsoleReporter().printLine(
    "Gestures are paused \(seconds.map { "for \($0.asDuration), or " } ?? "")until you run gestured resume.")
}

/// Runs `gestured resume`, which ends the user's pause and lists any other reason why gestures stay paused.
func resume() throws {
  let remaining = try ask(.end)
  let console = ConsoleReporter()
  console.printLine(remaining.isEmpty ? "Gestures are on." : "Your pause is over, but gestures are still")
  for status in remaining { console.printLine("  " + status.text) }
}

/// Sends the request to the service, and returns the statuses that say what is paused afterwards.
@discardableResult
private func ask(_ pause: PauseRequest) throws -> [Status] {
  var request = SubscribeRequest([.status])
  request.pause = pause
  guard let events = try ServiceClient.ask(request) else { throw Failure.serviceIsStopped }
  guard !events.isEmpty else { throw Failure(.permission, ServiceClient.refusal) }
  return events.statuses.filter { $0.topic == .pause }
}
