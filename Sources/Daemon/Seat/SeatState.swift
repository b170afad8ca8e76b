import Config
import Gestures
import Linux
import Wire

/// Tracks which user has the seat (the machine's own screen and input devices), and whether logind says that
/// their screen is locked.
struct SeatState {
  /// The state of the connection to the system bus, over which logind is asked.
  private enum BusState { case connecting, connected, lost }

  /// The minimum interval between the questions to logind that user activity triggers.
  private static let recheckSpacing = Duration.seconds(1)

  private var session: Seat.Session?
  /// The session's `LockedHint`, or nil until logind has answered for this session on this bus connection.
  private var lockHint: Bool?
  private var bus = BusState.connecting
  private var reconnection = Backoff()
  private var lockQuestion = Backoff()
  private var nextRecheck = Instant.zero
  /// The users whom an administrator has allowed to press keys.
  private var allowedUsers: Set<UInt32> = []

  /// The user at the seat, or nil if the seat is empty or shows a greeter (a login screen).
  var user: UInt32? { session.flatMap { $0.isGreeter ? nil : $0.user } }

  /// Whether a text console has the seat. A desktop in the background then cannot set the brightness.
  var isConsole: Bool { session?.isConsole == true }

  /// The lock state according to logind alone, or nil for an empty seat. A greeter counts as a lock, and so
  /// does a missing answer.
  var lock: LockState? {
    session.map { $0.isGreeter || lockHint != false ? .locked : $0.setsLockedHint ? .unlocked : .unknown }
  }

  var sessionID: String? { session?.id }

  var deadline: Instant? { earliest(reconnection.deadline, lockQuestion.deadline) }

  /// Returns why the own gestures of the user at the seat may press no key, or nil if they may.
  func consentFault(under policy: Settings.PersonalKeys) -> String? {
    policy.fault(isUserAllowed: user.map(allowedUsers.contains) ?? false)
      ?? (user != nil && session?.hasDisplayServer == true
        ? nil : "a user's own gestures press keys only in a session that logind knows to be graphical")
  }

  mutating func handle(_ event: SeatEvent, _ context: inout EventContext) {
    switch event {
    case .allowedUsersRead(let users): allowedUsers = users
    case .sessionChanged(let next):
      guard next != session else { return }
      if next?.id != session?.id { lockHint = nil }
      session = next
      retryIfDue(&context)
      askForLock(&context)
    case .busConnected:
      if bus == .lost { context.status.announce(Status(topic: .service, "connected to the system bus")) }
      bus = .connected
      context.status["bus"] = nil
      askForLock(&context)
    case .busLost:
      bus = .lost
      lockHint = nil
      lockQuestion.cancel()
      reconnection.fail(at: context.now)
      context.status["bus"] = Status(
        topic: .service,
        "the system bus is unreachable, so gestures press no keys and run no commands until it returns",
        .warning)
    case .lockMayHaveChanged: askForLock(&context)
    case .lockHint(let id, let isLocked):
      guard id == session?.id, bus == .connected else { return }
      lockHint = isLocked
      if isLocked == nil { lockQuestion.fail(at: context.now) } else { lockQuestion.cancel() }
    }
  }

  /// Retries a failed bus connection or lock question. Call this method at the deadline, and on user
  /// activity.
  mutating func retryIfDue(_ context: inout EventContext) {
    if reconnection.takeTry(at: context.now) { context.effects.append(.connectBus) }
    if lockQuestion.takeTry(at: context.now) { askForLock(&context) }
  }

  /// Asks logind again. Call this method on user activity while the screen is not known to be unlocked,
  /// because a logind that has restarted has forgotten the hint, and so announces no unlock.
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
