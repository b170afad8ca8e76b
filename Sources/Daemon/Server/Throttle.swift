import Gestures
import Wire

/// Bounds the work that each user's clients can cause. A user who exceeds their budget is made to wait.
struct Throttle {
  /// What each event takes from a budget, which refills by one second in a second. The costs are in proportion to
  /// the service's work, and set so that a flood of any one kind keeps an emulated core under a tenth busy.
  enum Cost {
    /// The cost of a line that changes nothing, or of part of a line. It allows 100 a second.
    static let line = Duration.milliseconds(10)
    /// The cost of a line that makes the service recompute its state. It allows 20 a second, which is the
    /// agent's own highest rate.
    static let change = Duration.milliseconds(50)
    /// The cost of a connection with its greeting. It allows 5 a second.
    static let connection = Duration.milliseconds(200)
    /// The cost of checking a personal file. It allows 2 a second.
    static let file = Duration.milliseconds(500)

    /// Returns the cost of a line. A nil line stands for an unknown or malformed one.
    static func of(_ line: AgentLine?) -> Duration {
      switch line {
      case nil, .answer, .personal(.setting): Self.line
      case .personal(.apply): file
      case .offer, .lock, .personal: change
      }
    }
  }

  /// A token bucket that holds the work, measured as time, that a user may still cause.
  private struct Budget {
    /// The size of a full budget. It covers the lines of the largest personal file, or the connections of a
    /// bug report.
    private static let size = Duration.seconds(30)
    /// How much of the budget refills before a client is read again, so that one wake-up serves several
    /// lines.
    private static let refill = Duration.milliseconds(250)

    private var fullAt = Instant.zero

    /// Spends `cost`. If that overdraws the budget, returns the time at which the user may continue.
    mutating func spend(_ cost: Duration, at now: Instant) -> Instant? {
      fullAt = max(fullAt, now) + cost
      let overdraft = fullAt - now - Self.size
      return overdraft > .zero ? now + overdraft + Self.refill : nil
    }
  }

  /// How long the socket stays closed to users who are not served, beyond the time that their budget needs.
  private static let restrictionTime = Duration.seconds(10)

  /// The budget of each user who has been served. Such users are few, so entries are never removed.
  private var budgets: [UInt32: Budget] = [:]
  /// The one budget that all other users share, since a user with subordinate IDs can appear as thousands of
  /// users.
  private var budgetOfOthers = Budget()
  private var acceptsAgainAt: Instant?
  private var restriction: (user: UInt32, until: Instant)?

  var deadline: Instant? { earliest(acceptsAgainAt, restriction?.until) }

  /// Charges a served user. If reading from the client must pause, returns the time at which to resume.
  mutating func charge(_ cost: Duration, to user: UInt32, at now: Instant) -> Instant? {
    budgets[user, default: Budget()].spend(cost, at: now)
  }

  /// Charges a new connection. The service cannot know whose connection is waiting before it accepts the
  /// connection, so a served user who exceeds the budget delays all connections. When other users exceed
  /// theirs, the kernel is made to refuse them, which delays no served user.
  mutating func chargeConnection(
    to user: UInt32, isServed: Bool, seatUser: UInt32?, _ context: inout EventContext
  ) {
    if isServed {
      guard let time = charge(Cost.connection, to: user, at: context.now) else { return }
      acceptsAgainAt = time
      context.effects.append(.socket(.setAccepting(false)))
    } else if let time = budgetOfOthers.spend(Cost.connection, at: context.now) {
      if restriction == nil { context.effects.append(.socket(.restrict(to: seatUser ?? 0))) }
      restriction = (seatUser ?? 0, time + Self.restrictionTime)
    }
  }

  /// Ends the waits that are over, and lets a user who has just taken the seat connect.
  mutating func update(seatUser: UInt32?, _ context: inout EventContext) {
    if let time = acceptsAgainAt, time <= context.now {
      acceptsAgainAt = nil
      context.effects.append(.socket(.setAccepting(true)))
    }
    guard let (user, until) = restriction, until <= context.now || user != seatUser ?? 0 else { return }
    restriction = until <= context.now ? nil : (seatUser ?? 0, until)
    context.effects.append(.socket(.restrict(to: restriction?.user)))
  }
}
