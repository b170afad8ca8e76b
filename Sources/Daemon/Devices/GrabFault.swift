import Gestures
import Glibc
import Linux
import Wire

/// Records why a device could not be grabbed, and decides when to try again.
struct GrabFault {
  /// The step of a grab that failed.
  enum Cause {
    case clone(SystemError)
    case cloneUnannounced
    /// The desktop would get something wrong about the uinput clone. The text says what, and gives the
    /// remedy.
    case cloneDefect(String)
    case node(SystemError)

    /// The cause as a message, with the status topic under which `gestured doctor` shows it.
    var explanation: (text: String, topic: Status.Topic) {
      switch self {
      case .clone(let error): ("\(error); run gestured doctor", .uinput)
      case .cloneUnannounced: ("udev did not announce its virtual copy; is systemd-udevd running?", .devices)
      case .cloneDefect(let defect): ("its virtual copy would lose \(defect)", .devices)
      case .node(let error) where error.code == EBUSY:
        ("another program holds it, and gets every touch until it lets go", .rivals)
      case .node(let error): ("\(error)", .devices)
      }
    }
  }

  /// The condition for the next attempt to grab the device.
  private enum Retry {
    case underWay
    case afterBackoff
    /// Another program has grabbed the device. Each attempt makes a clone, so the next one waits until events
    /// show that the device is free.
    case onUse(after: Instant)
    /// Only a person can mend the fault, so the next attempt waits for a reload.
    case onReload
  }

  /// The least time between attempts to grab a device that another program had grabbed.
  private static let busyRetryDelay = Duration.seconds(5)

  private(set) var cause: Cause?
  private var retry = Retry.underWay
  private var backoff = Backoff()

  var deadline: Instant? { if case .afterBackoff = retry { backoff.deadline } else { nil } }

  /// The cause as a message, or nil while a grab may be attempted.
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

  /// Allows another attempt to grab the device if one is due, and returns whether it did.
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

  /// Forgets the cause after a successful grab. The backoff is kept, so that a device which fails again at
  /// once is not cloned anew each second.
  mutating func clear() { cause = nil }
}
