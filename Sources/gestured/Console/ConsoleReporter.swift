import Linux
import Text
import Wire

/// Prints messages and events for people to read, and flushes each line at once. On a terminal, levels appear
/// as a bar that updates in place.
final class ConsoleReporter {
  /// The width of the level bar, in characters.
  private static let barWidth = 30

  /// Formats the time of a touch, which is given in seconds. The default format is the time of day.
  var clock: (Double) -> String = { WallClock.text("%H:%M:%S", at: $0) }
  private let output: Output
  private var isBarShown = false

  init(_ output: Output = .console) { self.output = output }

  /// Prints a line after a label. On a terminal the label has the ANSI `colour`, unless `NO_COLOR` is set.
  func printLine(_ line: String, label: String = "", colour: Int? = nil) {
    let isColourful = output.isTerminal && environment("NO_COLOR") == nil && environment("TERM") != "dumb"
    let shown = colour.flatMap { isColourful ? "\u{1b}[1;\($0)m\(label)\u{1b}[0m" : nil } ?? label
    output.print((isBarShown ? "\n" : "") + shown + line.printable)
    isBarShown = false
  }

  func printEvent(_ event: Event) {
    guard let sentence = event.sentence else { return }
    if case .touch(let outcome) = event {
      return printLine("\(sentence) (the touch began at \(clock(outcome.time)))")
    }
    guard case .level(let level) = event else { return printLine(sentence) }
    // The bar shows the leader of a light group, so the group's other lights print only their final level.
    if output.isTerminal, level.isFollower { return level.isFinal ? printLine(sentence) : () }
    guard !level.isFinal else { return }
    guard output.isTerminal else { return printLine(sentence) }
    let filled = min(max(level.percent, 0), 100) * Self.barWidth / 100
    let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: Self.barWidth - filled)
    output.write("\r[\(bar)] \(sentence)\u{1b}[K")
    output.flush()
    isBarShown = true
  }
}
