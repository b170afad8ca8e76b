/// The first line that a client of the socket sends: the version, and what it wants to hear.
package struct SubscribeRequest: Equatable, Sendable {
  package enum Topic: String, CaseIterable, Sendable {
    case level, gesture, action, decision, status, describe, agent
    /// One event for each touch, in place of its `gesture` and `miss` events.
    case touch
  }

  package static let version = 1
  /// Bytes in the line, with its line break.
  package static let lineLimit = 4096

  package var topics: Set<Topic>
  /// The gestures whose commands the client will run.
  package var commands: Set<String>
  package var page: Page?

  package init(_ topics: Set<Topic>, commands: Set<String> = []) {
    self.topics = topics
    self.commands = commands
  }

  /// Nil for another version. Unknown topics are skipped, so that a newer client works with this daemon.
  package init?(line: some Collection<UInt8>) {
    let words = String(decoding: line, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    guard words.first == "\(Self.version)" else { return nil }
    topics = Set(words.compactMap { Topic(rawValue: String($0)) })
    commands = Set(words.filter { $0.hasPrefix("command:") }.map { String($0.dropFirst("command:".count)) })
    page = words.compactMap(Page.init).first
  }

  package var line: String {
    (["\(Self.version)"] + topics.map(\.rawValue).sorted() + commands.sorted().map { "command:" + $0 })
      .joined(separator: " ") + (page.map { " " + $0.word } ?? "") + "\n"
  }

  package func includes(_ event: Event) -> Bool {
    guard event.belongs(inDigest: topics.contains(.touch)) else { return false }
    return switch event {
    case .touch: true
    case .page: page != nil
    case .gesture: topics.contains(.gesture)
    case .level: topics.contains(.level)
    case .action: topics.contains(.action)
    case .command(let update): topics.contains(.action) || commands.contains(update.name)
    case .miss, .contact, .unhandled: topics.contains(.decision)
    case .status: topics.contains(.status)
    case .tree: topics.contains(.describe)
    case .end: topics.contains(.status) || topics.contains(.describe) || page != nil
    case .invitation: topics.contains(.agent)
    case .hello: true
    case .request, .summary: false
    }
  }
}
