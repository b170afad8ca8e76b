import Engine
import Gestures
import Lights
import Wire

/// The requests to read or write a light that an agent has yet to answer. Each light has at most one, so that
/// a slow light delays no other light.
struct AgentRequests {
  /// One request that has been sent to an agent and not yet answered.
  struct Pending {
    fileprivate let id: Int32
    let client: ClientID
    let light: Light
    /// The level to write, or nil to read the level.
    let level: Int?
    fileprivate(set) var deadline: Instant
    fileprivate let lastDeadline: Instant

    /// Whether the agent kept answering `busy` until the request's final deadline.
    var wasBusy: Bool { deadline == lastDeadline }

    /// Returns the result for the engine. `found` is the light's current level, or nil if the request failed.
    func result(_ found: Int?) -> OutputCommand.Result {
      guard let level else { return .read(light, level: found) }
      return .wrote(light, level: found ?? level, fault: found == nil ? "the agent could not set it" : nil)
    }
  }

  /// How long an agent may take to reply. An agent that waits for a slow desktop answers `busy` well within
  /// this time.
  private static let replyTimeout = Duration.milliseconds(500)
  /// How long an agent may keep answering `busy`. This is a second more than the agent waits for the desktop
  /// to accept a level.
  private static let busyTimeout = Duration.seconds(6)

  private var pending: [Pending] = []
  private var lastID: Int32 = 0

  init() { pending.reserveCapacity(AgentCapabilities.Control.limit + 1) }

  var deadline: Instant? { pending.indices.reduce(nil) { earliest($0, pending[$1].deadline) } }

  /// Sends a request to an agent. `control` is the light's name in the agent's capabilities, or nil for the
  /// desktop's own brightness.
  mutating func ask(
    _ client: ClientID, for level: Int?, of light: Light, as control: String?, _ context: inout EventContext
  ) {
    let deadline = context.now + Self.replyTimeout
    lastID = lastID == .max ? 1 : lastID + 1
    pending.append(
      Pending(
        id: lastID, client: client, light: light, level: level, deadline: deadline,
        lastDeadline: context.now + Self.busyTimeout))
    let request = LevelRequest(
      id: Int(lastID), light: light.kind.rawValue, control: control, value: level, maximum: light.maximum,
      expiry: deadline.seconds(since: .zero))
    context.effects.append(.send(.request(request), to: client))
  }

  func awaits(_ id: Int, from client: ClientID) -> Bool {
    pending.contains { $0.id == id && $0.client == client }
  }

  /// Handles an agent's answer, and returns the request that the answer completes, if any.
  mutating func handle(_ answer: AgentLine.Answer, to id: Int, from client: ClientID, at now: Instant)
    -> Pending?
  {
    guard let index = pending.firstIndex(where: { $0.id == id && $0.client == client }) else { return nil }
    guard answer == .busy else { return pending.remove(at: index) }
    pending[index].deadline = min(now + Self.replyTimeout, pending[index].lastDeadline)
    return nil
  }

  mutating func take(where isWanted: (Pending) -> Bool) -> Pending? {
    pending.firstIndex(where: isWanted).map { pending.remove(at: $0) }
  }
}
