import Gestures
import Linux
import Wire

/// One line for each change. Of lines that reach it together, wob shows only the first, so a last line
/// that had to queue is said again once the reader has caught up.
final class PercentageLines {
  /// How often to look whether the reader has caught up, and how many times: about a frame, for 5 s.
  private static let pause = Duration.milliseconds(20)
  private static let looks = 250

  private let output: Output
  private var timer: (any Timer)?
  private var last: Level?
  private var looksLeft = 0

  init(_ output: Output, on loop: EventLoop) throws(SystemError) {
    self.output = output
    timer = try loop.timer { [unowned self] in repeatLast() }
  }

  func show(_ level: Level) {
    defer { last = level }
    // Something else may have set the level since the last gesture, so a first value always shows.
    guard level.percent != last?.percent || last?.isFinal == true else { return }
    looksLeft = Self.looks
    timer?.due = output.isReaderBehind ? .now + Self.pause : nil
    output.print("\(level.percent)")
  }

  private func repeatLast() {
    guard let last else { return }
    guard output.isReaderBehind else { return output.print("\(last.percent)") }
    looksLeft -= 1
    if looksLeft > 0 { timer?.due = .now + Self.pause }
  }
}
