import Linux

/// Stands in for the session bus in a session that has none. No name has an owner, and every call fails.
final class DisconnectedBus: MessageBus {
  let uniqueName = ""

  func call(_: Endpoint, _: String, _: [BusValue], reply: @escaping ([BusValue]?) -> Void) { reply(nil) }
  func follow(_: String, onChange: @escaping () -> Void) {}
  func isOwned(_: String) -> Bool { false }
  func onSignal(from: String, matching: String, _: @escaping ([BusValue]) -> Void) {}
  func onCall(from: String, to: String, at: String, _: @escaping ([BusValue]) -> Void) {}
}
