import Engine
import Gestures
import Multitouch
import Text
import Wire

/// What the service holds for `gestured report`: its settings, its recent log and the last touches.
struct ReportFiles {
  /// The number of log lines that are kept, and the number of characters in each line.
  private static let logLimit = (lines: 200, characters: 500)
  /// The characters in a page of text, and the events in a page of a touch. Encoded as JSON, either kind of
  /// page fits in a client's send queue.
  private static let pageSize = (characters: 8192, events: 1024)

  let touches = TouchHistory()
  /// The settings in force, as TOML.
  var config = ""
  private var log: [String] = []

  mutating func note(_ status: Status, at time: Instant) {
    let text = String(status.text.printable.unicodeScalars.prefix(Self.logLimit.characters))
    log.append("[\(time.seconds(since: .zero).thousandths)] \(status.isProblem ? "problem: " : "")\(text)\n")
    if log.count > Self.logLimit.lines { log.removeFirst() }
  }

  /// Returns one page of a file, or nil past the file's end. Only the user who has the seat may read touches.
  func text(of page: ReportPage, isForSeat: Bool) -> String? {
    let touchFiles = (isForSeat ? touches.numbers : []).map { (name: "touch-\($0).evemu", number: $0) }
    if let file = touchFiles.first(where: { $0.name == page.file }) {
      guard let (device, events) = touches.recording(file.number) else { return nil }
      let part = events.dropFirst(page.number * Self.pageSize.events).prefix(Self.pageSize.events)
      return part.isEmpty ? nil : (page.number == 0 ? device.evemu : "") + part.map(\.evemu).joined()
    }
    let texts = [("gestured.toml", "# The service's settings.\n" + config), ("log.txt", log.joined())]
    let index = (texts.map(\.0) + touchFiles.map(\.name)).joined(separator: "\n")
    let whole = page.file == ReportPage.index ? index : texts.first { $0.0 == page.file }?.1 ?? ""
    let part = whole.unicodeScalars.dropFirst(page.number * Self.pageSize.characters)
    return part.isEmpty ? nil : String(part.prefix(Self.pageSize.characters))
  }
}
