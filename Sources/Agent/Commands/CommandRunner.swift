import Gestures
import Linux
import Text
import Wire

/// Runs the commands that the user has bound to gestures, without a shell and with a rate limit.
final class CommandRunner {
  /// The maximum number of commands in a second. A hand cannot swipe this often, so only a repeating gesture
  /// reaches the limit.
  private static let limitPerSecond = 10
  private static let systemd = Endpoint(
    "org.freedesktop.systemd1", "/org/freedesktop/systemd1", "org.freedesktop.systemd1.Manager")

  /// The command's program and arguments, keyed by the gesture's name.
  var table: [String: [String]] = [:]
  private let bus: any MessageBus
  private let children: ChildProcesses
  private let scheduler: any Scheduler
  private let warnings: Warnings
  private let notifier: MessageNotifier
  private var starts: [Instant] = []

  init(_ bus: any MessageBus, _ children: ChildProcesses, _ scheduler: any Scheduler, _ warnings: Warnings) {
    self.bus = bus
    notifier = MessageNotifier(bus)
    self.children = children
    self.scheduler = scheduler
    self.warnings = warnings
  }

  func run(_ gesture: GestureUpdate) {
    guard let arguments = table[gesture.name] else { return }
    let now = scheduler.now
    starts.removeAll { now - $0 >= .seconds(1) }
    guard starts.count < Self.limitPerSecond else {
      return warnings.set("limit", "commands are being skipped: the limit is \(Self.limitPerSecond) a second")
    }
    if starts.isEmpty { warnings.set("limit", nil) }
    starts.append(now)
    let variables = [
      "GESTURED_GESTURE": gesture.name, "GESTURED_PHASE": gesture.phase, "GESTURED_DEVICE": gesture.device,
      "GESTURED_AMOUNT": gesture.amount.thousandths,
    ]
    let process = children.start(arguments, variables: variables) { [warnings] ending in
      let failure: String? =
        switch ending {
        case nil, .status(0): nil
        case .status(let status): "exited with status \(status)"
        case .signal(let signal): "was ended by signal \(signal)"
        }
      warnings.set("command " + gesture.name, failure.map { "\(gesture.name): \(arguments[0]) \($0)" })
    }
    guard let process else {
      return notifier.show(
        "A gesture's command did not start",
        "The gesture \(gesture.name) could not run \(arguments[0]). Install that program, or correct the command in Touch Gestures."
      )
    }
    moveToOwnScope(process)
  }

  /// Asks the user's systemd to move a command out of the agent's unit, so that a launched application has
  /// its own share of memory and CPU. `systemd-run --scope` is not used, because only some of its versions
  /// expand `$` in the arguments, and no spelling suits them all.
  private func moveToOwnScope(_ process: Int32) {
    let properties: [BusValue] = [
      .structure([.text("PIDs"), .variant(.array(of: "u", [.unsigned(UInt32(bitPattern: process))]))]),
      .structure([.text("CollectMode"), .variant(.text("inactive-or-failed"))]),
    ]
    let name = "gestured-command-\(process).scope"
    bus.call(
      Self.systemd, "StartTransientUnit",
      [.text(name), .text("fail"), .array(of: "(sv)", properties), .array(of: "(sa(sv))", [])])
  }
}
