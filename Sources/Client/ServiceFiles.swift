import Linux
import Wire

/// Downloads the files that the service holds for a bug report.
package enum ServiceFiles {
  /// Fetches every file. The result is nil if no service runs, and empty if the service does not serve this
  /// user.
  package static func fetch() throws(SystemError) -> [(name: String, text: String)]? {
    guard let index = try fetch(ReportPage.index) else { return nil }
    var files: [(name: String, text: String)] = []
    for name in index.split(separator: "\n").map(String.init) where name == name.fileName {
      files.append((name, try fetch(name) ?? ""))
    }
    guard !files.isEmpty else { return [] }
    // The service may have discarded a recorded touch during the download, which would leave that file
    // incomplete. So only files that are still in the index are kept.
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
