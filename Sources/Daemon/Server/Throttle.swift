import Gestures
import Wire

/// Bounds the work that each user's clients can cause. A user who exceeds their budget is made to wait.
struct Throttle {
  /// What each event takes from a budget, which refills by one second in a second. The costs are in proportion to
  /// the service's work, and set so that a flood of any one kind keeps an emulated core under a tenth busy.
  enum Cost {
    /// A line that changes nothing, or a piece of a line: 100 in a second.
    static let line = Duration.milliseconds(10)
    /// A line that makes the service review its state: 20 in a second, which is the agent's own greatest rate.
    static let change = Duration.milliseconds(50)
    /// A connection with its greeting: 5 in a second.
    static let connection = Duration.milliseconds(200)
    /// A personal file to check: 2 in a second.
    static let file = Duration.milliseconds(500)

    /// Nil is a line that is unknown or broken.
    static func of(_ line: AgentLine?) -> Duration {
      switch line {
      case nil, .answer, .personal(.setting): Self.line
      case .personal(.apply): file
      case .offer, .lock, .personal: change
      }
    }
  }

  private struct Budget {
    /// What a full budget holds: the lines of the largest personal file, or the connections of a bug report.
    private static let size = Duration.seconds(30)
    /// How much refills before a client is read again, so that one wake-up serves several lines.
    private static let refill = Duration.milliseconds(250)

    private var fullAt = Instant.zero

    /// Returns when to go on, if the budget is now overdrawn.
    mutating func spend(_ cost: Duration, at now: Instant) -> Instant? {
      fullAt = max(fullAt, now) + cost
      let overdraft = fullAt - now - Self.size
      return overdraft > .zero ? now + overdraft + Self.refill : nil
    }
  }

  /// How long the socket stays closed to users who are not served, beyond the time that their budget needs.
  private static let restrictionTime = Duration.seconds(10)

  /// For the users who have been served, who are few.
  private var budgets: [UInt32: Budget] = [:]
  /// All other users share one, since a user with subordinate ids can appear as thousands.
  private var budgetOfOthers = Budget()
  private var acceptsAgainAt: Instant?
  private var restriction: (user: UInt32, until: Instant)?

  var deadline: Instant? { earliest(acceptsAgainAt, restriction?.until) }

  /// Charges a served user. Returns when to read from the client again, if that has to wait.
  mutating func charge(_ cost: Duration, to user: UInt32, at now: Instant) -> Instant? {
    budgets[user, default: Budget()].spend(cost, at: now)
  }

  /// The service cannot know whose connection waits before it accepts it. So a served user's excess delays all
  /// connections, and the excess of the others has the kernel refuse them, which delays nobody who is served.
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
