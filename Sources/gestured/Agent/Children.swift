import Glibc
import LinuxIO

/// The programs that the agent has started and not yet reaped.
final class Children {
  private let board: StatusBoard
  private var running: [pid_t: () -> Void] = [:]

  init(board: StatusBoard) { self.board = board }

  /// Calls `onExit` when the program has ended, or at once if it cannot start.
  func start(_ arguments: [String], variables: [String: String] = [:], onExit: @escaping () -> Void) {
    let program = arguments.first ?? ""
    do {
      running[try Process.spawn(arguments, adding: variables)] = onExit
      board[program] = nil
    } catch {
      board[program] = .init(
        topic: "agent", text: "\(error); install it, or correct agent.toml", priority: .warning)
      onExit()
    }
  }

  func reap() { for id in Process.reap() { running.removeValue(forKey: id)?() } }
}
