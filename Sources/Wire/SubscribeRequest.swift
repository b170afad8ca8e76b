/// The first line that a client of the socket sends: the version, and what it wants to hear.
package struct SubscribeRequest: Equatable, Sendable {
  package enum Topic: String, Sendable {
    case level, gesture, action, decision, status, describe, agent, focus
    /// One event for each touch, in place of its `gesture` and `miss` events.
    case touch
    /// The levels that `level` leaves out, since its clients take each for the screen's: those of a group's
    /// followers, and of the volume.
    case member, volume
  }

  package static let version = 1
  /// Bytes in the line, with its line break.
  package static let lineLimit = 4096

  package var topics: Set<Topic>
  /// The gestures whose commands the client will run.
  package var commands: Set<String>
  package var page: ReportPage?
  package var pause: PauseRequest?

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
    page = words.compactMap(ReportPage.init).first
    pause = words.compactMap(PauseRequest.init).first
  }

  package var line: String {
    let words =
      ["\(Self.version)"] + topics.map(\.rawValue).sorted() + [page?.word, pause?.word].compactMap { $0 }
    return Self.line(words.joined(separator: " "), commands.sorted().map { "command:" + $0 }) + "\n"
  }

  /// It leaves out the words that would make a client's line too long for the service.
  static func line(_ start: String, _ words: [String]) -> String {
    words.reduce(start) { $0.utf8.count + 1 + $1.utf8.count < lineLimit ? $0 + " " + $1 : $0 }
  }

  package func includes(_ event: Event) -> Bool {
    guard event.belongs(inDigest: topics.contains(.touch)) else { return false }
    return switch event {
    case .touch: true
    case .page: page != nil
    case .gesture: topics.contains(.gesture)
    case .level(let level): topics.contains(level.isVolume ? .volume : level.isFollower ? .member : .level)
    case .action: topics.contains(.action)
    // The service also sends a command to the one client that is to run it.
    case .command: topics.contains(.action)
    case .miss, .contact, .unhandled: topics.contains(.decision)
    case .status: topics.contains(.status)
    case .tree: topics.contains(.describe)
    case .end: topics.contains(.status) || topics.contains(.describe) || page != nil || pause != nil
    case .focus: topics.contains(.focus)
    case .pause: topics.contains(.agent) || pause != nil
    case .invitation: topics.contains(.agent)
    case .hello: true
    case .request, .lockQuestion, .needs, .verdict, .summary: false
    }
  }
}
