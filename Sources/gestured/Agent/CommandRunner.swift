import Engine
import Gestures
import LinuxIO

/// Runs the user's own commands for gestures, with no shell, and never too many.
final class CommandRunner {
  /// More than a hand can swipe, so only a gesture that repeats reaches it.
  private static let limitPerSecond = 10
  /// Bounds the processes that a command which never ends can pile up.
  private static let limitAtOnce = 8

  /// The argument array for each gesture's name.
  var table: [String: [String]] = [:]
  private let children: Children
  private let board: StatusBoard
  private var starts: [Instant] = []
  private var running = 0

  init(children: Children, board: StatusBoard) { (self.children, self.board) = (children, board) }

  func run(_ message: Message) {
    guard let arguments = table[message["name"]] else { return }
    let now = Instant.now
    starts.removeAll { now - $0 >= .seconds(1) }
    guard starts.count < Self.limitPerSecond, running < Self.limitAtOnce else {
      let text =
        "commands are being skipped: the limits are \(Self.limitPerSecond) a second and \(Self.limitAtOnce) at once"
      board["limit"] = .init(topic: "agent", text: text, priority: .warning)
      return
    }
    if starts.isEmpty { board["limit"] = nil }
    starts.append(now)
    running += 1
    let variables = [
      "GESTURED_GESTURE": message["name"], "GESTURED_PHASE": message["phase"],
      "GESTURED_DEVICE": message["device"],
      "GESTURED_AMOUNT": message["amount"],
    ]
    children.start(arguments, variables: variables) { [unowned self] in running -= 1 }
  }
}
