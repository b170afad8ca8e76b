import Gestures
import Linux

/// Starts the agent's child processes, and keeps track of each one until it exits.
final class ChildProcesses {
  private let launcher: any ProcessLauncher
  private let scheduler: any Scheduler
  private let warnings: Warnings
  private var running: [Int: (child: any Child, limit: (any Timer)?)] = [:]
  private var lastID = 0

  init(_ launcher: any ProcessLauncher, _ scheduler: any Scheduler, _ warnings: Warnings) {
    self.launcher = launcher
    self.scheduler = scheduler
    self.warnings = warnings
  }

  /// Starts a program, and kills the program if it runs longer than `timeLimit`. `onExit` receives how the
  /// program ended, or nil if it could not start. Returns the program's process ID, if it started.
  @discardableResult
  func start(
    _ arguments: [String], variables: [String: String] = [:], timeLimit: Duration? = nil,
    onExit: @escaping (Ending?) -> Void
  ) -> Int32? {
    let program = arguments.first ?? ""
    lastID += 1
    let id = lastID
    do {
      var limit: (any Timer)?
      if let timeLimit {
        limit = try scheduler.timer { [unowned self] in running[id]?.child.kill() }
        limit?.due = scheduler.now + timeLimit
      }
      let child = try launcher.launch(arguments, adding: variables) { [unowned self] in
        running[id] = nil
        onExit($0)
      }
      running[id] = (child, limit)
      warnings.set(program, nil)
      return child.processID
    } catch {
      let isForShell = program.hasPrefix("~") || program.contains { $0.isWhitespace || $0 == "$" }
      let remedy =
        isForShell
        ? "no shell expands or splits run, so give the whole path, and each word as an item of its own"
        : "install it, or correct the command's run"
      warnings.set(program, "\(error); \(remedy)")
      onExit(nil)
      return nil
    }
  }
}
