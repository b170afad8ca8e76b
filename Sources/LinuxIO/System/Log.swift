import Gestures
import Glibc
import Multitouch
import Synchronization

/// Lines on standard error. A thread writes them, so that a stalled journal or terminal delays no touch.
package final class Log: @unchecked Sendable {
  /// The journal's priorities.
  package enum Priority: Int, Sendable {
    case error = 3
    case warning = 4
    case info = 6
  }

  /// Lines allowed at once. One more is earned each second, so a flapping device cannot flood the journal.
  private static let burst = 200.0

  private let writer: Worker<String>
  private let isJournal: Bool
  private let allowance = Mutex((lines: burst, time: Instant.now, skipped: 0))

  package init() throws(SystemError) {
    var status = stat()
    isJournal =
      fstat(STDERR_FILENO, &status) == 0
      && environment("JOURNAL_STREAM") == "\(status.st_dev):\(status.st_ino)"
    writer = try Worker(capacity: Int(Self.burst)) { Self.writeNow($0) }
  }

  /// Writes one line directly, for a command that may block.
  package static func writeNow(_ line: String) {
    try? writeAll(Array((line.printable + "\n").utf8), to: STDERR_FILENO, "the log")
  }

  package func write(_ text: String, _ priority: Priority = .info) {
    let skipped: Int? = allowance.withLock {
      let now = Instant.now
      ($0.lines, $0.time) = (min($0.lines + now.seconds(since: $0.time), Self.burst), now)
      let (isAllowed, skipped) = ($0.lines >= 1, $0.skipped)
      ($0.lines, $0.skipped) = isAllowed ? ($0.lines - 1, 0) : ($0.lines, skipped + 1)
      return isAllowed ? skipped : nil
    }
    guard let skipped else { return }
    let prefix = (isJournal ? "<\(priority.rawValue)>" : "") + (priority == .warning ? "warning: " : "")
    writer.submit(prefix + text + (skipped > 0 ? " (\(skipped) earlier lines were left out)" : ""))
  }

  package func finish() { writer.finish(within: 1) }
}
