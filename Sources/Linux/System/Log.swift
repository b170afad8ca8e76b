import Gestures
import Glibc
import Text
import Wire

/// Writes log lines to standard error. A separate thread writes them, so that a stalled journal or terminal
/// delays no touch.
package final class Log {
  /// The most lines that may be logged in a burst. The allowance grows by one line each second, so that a
  /// device which keeps reconnecting cannot flood the journal.
  private static let burst = 200.0

  private let writer: Worker<String>
  private let isJournal: Bool
  private var allowance = burst
  private var lastLine = Instant.now
  private var skipped = 0

  package init() throws(SystemError) {
    var status = stat()
    isJournal =
      fstat(STDERR_FILENO, &status) == 0
      && environment("JOURNAL_STREAM") == "\(status.st_dev):\(status.st_ino)"
    writer = try Worker(capacity: Int(Self.burst)) { Self.writeNow($0) }
  }

  /// Writes one line on the calling thread, for callers that can afford to block.
  package static func writeNow(_ line: String) {
    try? writeAll(Array((line.printable + "\n").utf8), to: STDERR_FILENO, "the log")
  }

  package func write(_ text: String, _ priority: Status.Priority = .info) {
    let now = Instant.now
    allowance = min(allowance + now.seconds(since: lastLine), Self.burst)
    lastLine = now
    guard allowance >= 1 else {
      skipped += 1
      return
    }
    allowance -= 1
    defer { skipped = 0 }
    let prefix = (isJournal ? "<\(priority.rawValue)>" : "") + (priority == .warning ? "warning: " : "")
    writer.submit(prefix + text + (skipped > 0 ? " (\(skipped) earlier lines were left out)" : ""))
  }

  package func finish() { writer.finish(within: 1) }
}
