/// Identifies one piece of a file that the service holds for a bug report. A client fetches one piece for
/// each connection, so that a large file neither fills the client's send queue nor delays the thread that
/// handles touches.
package struct ReportPage: Equatable, Sendable {
  /// The name of the file that lists the other files, one on each line.
  package static let index = "index"

  package var file: String
  /// The position of the page in its file, counted from 0.
  package var number: Int

  package init(_ number: Int, of file: String) {
    self.file = file
    self.number = number
  }

  /// Parses the word `page:NUMBER:FILE` of a subscribe request.
  init?(word: Substring) {
    let parts = word.split(separator: ":", maxSplits: 2)
    guard parts.count == 3, parts[0] == "page", let number = UInt16(parts[1]) else { return nil }
    self.init(Int(number), of: String(parts[2]))
  }

  var word: String { "page:\(number):\(file)" }
}
