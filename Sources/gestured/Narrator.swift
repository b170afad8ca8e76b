import Engine
import LinuxIO
import Multitouch

/// Tells a person what is happening, a line at a time and at once. On a terminal, levels are a live bar.
final class Narrator {
  /// Characters in the bar.
  private static let barWidth = 30

  private let output: Output
  private let isTerminal: Bool
  private var isBarShown = false

  init(_ output: Output = Output()) { (self.output, isTerminal) = (output, output.isTerminal) }

  func say(_ line: String) {
    output.print((isBarShown ? "\n" : "") + line.printable)
    isBarShown = false
  }

  func tell(_ report: Report) { if let message = Message(report) { tell(message) } }

  func tell(_ message: Message) {
    guard let sentence = message.sentence else { return }
    guard message.event == "level" else { return say(sentence) }
    guard message["final"] != "true" else { return }
    guard isTerminal else { return say(sentence) }
    let filled = min(max(Int(message["percent"]) ?? 0, 0), 100) * Self.barWidth / 100
    let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: Self.barWidth - filled)
    output.write("\r[\(bar)] \(sentence)\u{1b}[K")
    output.flush()
    isBarShown = true
  }
}
