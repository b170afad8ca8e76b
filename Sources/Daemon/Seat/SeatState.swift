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

  mutating func handle(_ event: SeatEvent, _ context: inout EventContext) {
    switch event {
    case .sessionChanged(let next):
      guard next != session else { return }
      if next?.id != session?.id { lockHint = nil }
      session = next
      retryIfDue(&context)
      askForLock(&context)
    case .busConnected:
      if bus == .lost { context.status.announce(Status(topic: "service", "connected to the system bus")) }
      bus = .connected
      context.status["bus"] = nil
      askForLock(&context)
    case .busLost:
      bus = .lost
      lockHint = nil
      lockQuestion.cancel()
      reconnection.fail(at: context.now)
      context.status["bus"] = Status(
        topic: "service", "the system bus is away, so keys and commands are held back until it returns",
        .warning)
    case .lockMayHaveChanged: askForLock(&context)
    case .lockHint(let id, let isLocked):
      guard id == session?.id, bus == .connected else { return }
      lockHint = isLocked
      if isLocked == nil { lockQuestion.fail(at: context.now) } else { lockQuestion.cancel() }
    }
  }

  /// Call it at the deadline, and when the machine is in use.
  mutating func retryIfDue(_ context: inout EventContext) {
    if reconnection.takeTry(at: context.now) { context.effects.append(.connectBus) }
    if lockQuestion.takeTry(at: context.now) { askForLock(&context) }
  }

  /// Call it when the machine is used while the screen is not known to be unlocked. A logind that has restarted
  /// has forgotten the hint, and so announces no unlock.
  mutating func recheck(_ context: inout EventContext) {
    guard user != nil, context.now >= nextRecheck else { return }
    nextRecheck = context.now + Self.recheckSpacing
    if lockHint == true {
      askForLock(&context)
    } else if lock == .unknown {
      context.effects.append(.readSeat)
    }
  }

  private func askForLock(_ context: inout EventContext) {
    if let session, !session.isGreeter, bus == .connected {
      context.effects.append(.askLock(session: session.id))
    }
  }
}
