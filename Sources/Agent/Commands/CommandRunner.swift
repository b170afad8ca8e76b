import Gestures
import Linux
import Wire

/// Runs the user's own commands for gestures, with no shell, and never too many.
final class CommandRunner {
  /// More than a hand can swipe, so only a gesture that repeats reaches it.
  private static let limitPerSecond = 10
  /// Bounds the processes that a command which never ends can pile up.
  private static let limitAtOnce = 8

  /// The argument array for each gesture's name.
  var table: [String: [String]] = [:]
  private let children: Children
  private let scheduler: any Scheduler
  private let warnings: Warnings
  private var starts: [Instant] = []
  private var running = 0

  init(_ children: Children, _ scheduler: any Scheduler, _ warnings: Warnings) {
    self.children = children
    self.scheduler = scheduler
    self.warnings = warnings
  }

  func run(_ gesture: GestureUpdate) {
    guard let arguments = table[gesture.name] else { return }
    let now = scheduler.now
    starts.removeAll { now - $0 >= .seconds(1) }
    guard starts.count < Self.limitPerSecond, running < Self.limitAtOnce else {
      let limits = "\(Self.limitPerSecond) a second and \(Self.limitAtOnce) at once"
      return warnings.set("limit", "commands are being skipped: the limits are \(limits)")
    }
    if starts.isEmpty { warnings.set("limit", nil) }
    starts.append(now)
    running += 1
    let variables = [
      "GESTURED_GESTURE": gesture.name, "GESTURED_PHASE": gesture.phase, "GESTURED_DEVICE": gesture.device,
      "GESTURED_AMOUNT": gesture.amountText,
    ]
    children.start(arguments, variables: variables) { [unowned self] _ in running -= 1 }
  }
}
