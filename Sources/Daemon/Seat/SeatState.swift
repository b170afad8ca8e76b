import Gestures
import Linux
import Wire

/// Who has the seat, and what logind says of their screen's lock.
struct SeatState {
  private enum BusState { case connecting, connected, lost }

  /// The least time between two times that use of the machine makes the service ask logind again.
  private static let recheckSpacing = Duration.seconds(1)

  private var session: Seat.Session?
  /// Nil until logind has answered for this session on this connection.
  private var lockHint: Bool?
  private var bus = BusState.connecting
  private var reconnection = Backoff()
  private var lockQuestion = Backoff()
  private var nextRecheck = Instant.zero

  /// The user at the seat. A greeter is nobody.
  var user: UInt32? { session.flatMap { $0.isGreeter ? nil : $0.user } }

  /// Whether a text console has the seat. A desktop behind it cannot set the brightness.
  var isConsole: Bool { session?.isConsole == true }

  /// What logind alone can tell; nil for an empty seat. A greeter counts as a lock, and so does a missing answer.
  var lock: LockState? {
    session.map { $0.isGreeter || lockHint != false ? .locked : $0.setsLockedHint ? .unlocked : .unknown }
  }

  var sessionID: String? { session?.id }

  var deadline: Instant? { earliest(reconnection.deadline, lockQuestion.deadline) }

  mutating func handle(_ event: SeatEvent, _ turn: inout Turn) {
    switch event {
    case .sessionChanged(let next):
      guard next != session else { return }
      if next?.id != session?.id { lockHint = nil }
      session = next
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

  /// Call it when the machine is used while the screen is not known to be unlocked. A logind that has restarted
  /// has forgotten the hint, and so announces no unlock.
  mutating func recheck(_ turn: inout Turn) {
    guard user != nil, turn.now >= nextRecheck else { return }
    nextRecheck = turn.now + Self.recheckSpacing
    if lockHint == true { askForLock(&turn) } else if lock == .unknown { turn.effects.append(.readSeat) }
  }

  private func askForLock(_ turn: inout Turn) {
    if let session, !session.isGreeter, bus == .connected {
      turn.effects.append(.askLock(session: session.id))
    }
  }
}
