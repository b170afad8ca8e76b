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
  private let isTerminal: Bool
  private var isBarShown = false

  init(_ output: Output = .console) {
    self.output = output
    isTerminal = output.isTerminal
  }

  func printLine(_ line: String) {
    output.print((isBarShown ? "\n" : "") + line.printable)
    isBarShown = false
  }

  func printEvent(_ event: Event) {
    guard let sentence = event.sentence else { return }
    if case .touch(let outcome) = event { return printLine("\(sentence) (at \(clock(outcome.time)))") }
    guard case .level(let level) = event else { return printLine(sentence) }
    // The bar shows the leader of a light group, so the group's other lights print only their final level.
    if isTerminal, level.isFollower { return level.isFinal ? printLine(sentence) : () }
    guard !level.isFinal else { return }
    guard isTerminal else { return printLine(sentence) }
    let filled = min(max(level.percent, 0), 100) * Self.barWidth / 100
    let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: Self.barWidth - filled)
    output.write("\r[\(bar)] \(sentence)\u{1b}[K")
    output.flush()
    isBarShown = true
  }
}
