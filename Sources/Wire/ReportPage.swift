/// A piece of one of the files that the service holds for a bug report. A file comes in pieces, one for each
/// connection, so that neither a client's queue nor the touches' thread is ever asked for much.
package struct ReportPage: Equatable, Sendable {
  /// The file whose lines name the others.
  package static let index = "index"

  package var file: String
  /// Counts from 0.
  package var number: Int

  package init(_ number: Int, of file: String) {
    self.file = file
    self.number = number
  }

  /// From a request's word, `page:NUMBER:FILE`.
  init?(word: Substring) {
    let parts = word.split(separator: ":", maxSplits: 2)
    guard parts.count == 3, parts[0] == "page", let number = UInt16(parts[1]) else { return nil }
    self.init(Int(number), of: String(parts[2]))
  }

  var word: String { "page:\(number):\(file)" }
}
