import Gestures
import Glibc
import Linux

/// Why a device could not be grabbed, and when to try again.
struct GrabFault {
  enum Cause {
    case clone(SystemError)
    case cloneUnannounced
    /// What the desktop would get wrong about a clone, and the remedy.
    case cloneDefect(String)
    case node(SystemError)

    /// The topic is `doctor`'s.
    var explanation: (text: String, topic: String) {
      switch self {
      case .clone(let error): ("\(error); run gestured doctor", "uinput")
      case .cloneUnannounced: ("udev did not announce its clone; is systemd-udevd running?", "devices")
      case .cloneDefect(let defect): ("a clone would lose \(defect)", "devices")
      case .node(let error) where error.code == EBUSY:
        ("another program holds it, and gets every touch until it lets go", "rivals")
      case .node(let error): ("\(error)", "devices")
      }
    }
  }

  private enum Retry {
    case underWay
    case afterBackoff
    /// Each try makes a clone, so a rival's device is tried only once it is seen to be free.
    case onUse(after: Instant)
    /// Only a person can mend it.
    case onReload
  }

  /// The least time between attempts on a device that another program held.
  private static let busyRetryDelay = Duration.seconds(5)

  private(set) var cause: Cause?
  private var retry = Retry.underWay
  private var backoff = Backoff()

  var deadline: Instant? { if case .afterBackoff = retry { backoff.deadline } else { nil } }

  /// The cause in words, while it rules a grab out.
  var ungrabbableReason: String? { if case .underWay = retry { nil } else { cause?.explanation.text } }

  mutating func note(_ cause: Cause, at now: Instant) {
    self.cause = cause
    switch cause {
    case .cloneDefect: retry = .onReload
    case .node(let error) where error.code == EBUSY: retry = .onUse(after: now + Self.busyRetryDelay)
    case .clone, .cloneUnannounced, .node:
      retry = .afterBackoff
      backoff.fail(at: now)
    }
  }

  /// Returns whether a new try has begun.
  mutating func retryIfDue(at now: Instant) -> Bool {
    switch retry {
    case .underWay, .onReload: return false
    case .afterBackoff: guard backoff.takeTry(at: now) else { return false }
    case .onUse(let after): guard now >= after else { return false }
    }
    retryNow()
    return true
  }

  mutating func retryNow() { retry = .underWay }

  /// The backoff stays, so that a device which fails again at once is not cloned anew each second.
  mutating func clear() { cause = nil }
}
