import Gestures
import Linux
import Wire

/// Prints the brightness as one percentage on each line, for `gestured watch`. The overlay bar wob shows only
/// the first of several lines that arrive together. So if the last line had to queue in the pipe, that line
/// is printed again once the reader has caught up.
final class PercentageLines {
  /// How often to check whether the reader has caught up. The interval is about one frame, and `pollLimit`
  /// checks take 5 s.
  private static let pollInterval = Duration.milliseconds(20)
  private static let pollLimit = 250

  private let output: Output
  private var timer: (any Timer)?
  private var last: Level?
  private var pollsLeft = 0

  init(_ output: Output, on loop: EventLoop) throws(SystemError) {
    self.output = output
    timer = try loop.timer { [unowned self] in repeatLast() }
  }

  func show(_ level: Level) {
    defer { last = level }
    // Another program may have changed the level since the last gesture, so a gesture's first value is always
    // printed.
    guard level.percent != last?.percent || last?.isFinal == true else { return }
    pollsLeft = Self.pollLimit
    timer?.due = output.isReaderBehind ? .now + Self.pollInterval : nil
    output.print("\(level.percent)")
  }

  private func repeatLast() {
    guard let last else { return }
    guard output.isReaderBehind else { return output.print("\(last.percent)") }
    pollsLeft -= 1
    if pollsLeft > 0 { timer?.due = .now + Self.pollInterval }
  }
}
