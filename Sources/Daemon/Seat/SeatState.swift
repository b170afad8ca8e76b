import Gestures
import Linux
import Wire

/// Who has the seat, and whether their screen is locked. In doubt, it counts as locked.
struct SeatState {
  private enum BusState { case connecting, connected, lost }

  private var session: Seat.Session?
  /// Nil until logind has answered for this session on this connection.
  private var lockHint: Bool?
  private var bus = BusState.connecting
  private var reconnection = Backoff()
  private var lockQuestion = Backoff()

  /// The user at the seat. A greeter is nobody.
  var user: UInt32? { session.flatMap { $0.isGreeter ? nil : $0.user } }

  /// Whether a text console has the seat. A desktop behind it cannot set the brightness.
  var isConsole: Bool { session?.isConsole == true }

  /// Whether the screen is locked or a greeter has the seat.
  var isLocked: Bool { session.map { $0.isGreeter || lockHint != false } ?? false }

  var sessionID: String? { session?.id }

  var deadline: Instant? { earliest(reconnection.deadline, lockQuestion.deadline) }

  mutating func handle(_ event: SeatEvent, _ turn: inout Turn) {
    switch event {
    case .sessionChanged(let next):
      guard next != session else { return }
      session = next
      lockHint = nil
      retryIfDue(&turn)
      askForLock(&turn)
    case .busConnected:
      if bus == .lost { turn.status.announce(Status(topic: "service", "connected to the system bus")) }
      bus = .connected
      turn.status["bus"] = nil
      askForLock(&turn)
    case .busLost:
      bus = .lost
      lockHint = nil
      lockQuestion.cancel()
      reconnection.fail(at: turn.now)
      turn.status["bus"] = Status(
        topic: "service", "the system bus is away, so keys and commands are held back until it returns",
        .warning)
    case .lockMayHaveChanged: askForLock(&turn)
    case .lockHint(let id, let isLocked):
      guard id == session?.id, bus == .connected else { return }
      lockHint = isLocked
      if isLocked == nil { lockQuestion.fail(at: turn.now) } else { lockQuestion.cancel() }
    }
  }

  /// Call it at the deadline, and when the machine is in use.
  mutating func retryIfDue(_ turn: inout Turn) {
    if reconnection.takeTry(at: turn.now) { turn.effects.append(.connectBus) }
    if lockQuestion.takeTry(at: turn.now) { askForLock(&turn) }
  }

  private func askForLock(_ turn: inout Turn) {
    if let session, !session.isGreeter, bus == .connected {
      turn.effects.append(.askLock(session: session.id))
    }
  }
}
