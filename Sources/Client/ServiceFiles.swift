import Linux
import Wire

/// The files that the service holds for a bug report.
package enum ServiceFiles {
  /// Nil if no service runs, and none if it does not serve this user.
  package static func fetch() throws(SystemError) -> [(name: String, text: String)]? {
    guard let index = try fetch(ReportPage.index) else { return nil }
    var files: [(name: String, text: String)] = []
    for name in index.split(separator: "\n").map(String.init) where name == name.fileName {
      files.append((name, try fetch(name) ?? ""))
    }
    guard !files.isEmpty else { return [] }
    // A touch that was forgotten meanwhile may have lost its last pages.
    let remaining = try fetch(ReportPage.index)?.split(separator: "\n") ?? []
    return files.filter { remaining.contains($0.name[...]) }
  }

  private static func fetch(_ file: String) throws(SystemError) -> String? {
    var (request, whole) = (SubscribeRequest([]), "")
    for number in 0...Int(UInt16.max) {
      request.page = ReportPage(number, of: file)
      guard let events = try ServiceClient.ask(request) else { return nil }
      guard case .page(let text) = events.last else { break }
      whole += text
    }
    return whole
  }
}
