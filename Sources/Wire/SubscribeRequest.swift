/// The first line that a client sends on the socket, which gives the protocol version and the events that the
/// client wants to receive.
package struct SubscribeRequest: Equatable, Sendable {
  /// A category of events that a client can subscribe to.
  package enum Topic: String, Sendable {
    case level, gesture, action, decision, status, describe, agent, focus
    case pauseState = "pause-state"
    /// The client is told once which named actions work on the desktop.
    case actions
    /// While such a client is connected, the service recognizes the learnable gestures and no others.
    case learn
    /// The client gets one event for each touch, in place of the touch's `gesture` and `miss` events.
    case touch
    /// These topics carry the levels of a light group's followers (`member`) and of the volume. The topic
    /// `level` omits both, because its clients assume that every level is the screen's brightness.
    case member, volume
  }

  package static let version = 1
  /// The maximum length of a client's line in bytes, including the line break.
  package static let lineLimit = 4096

  package var topics: Set<Topic>
  /// The names of the gestures whose commands the client will run.
  package var commands: Set<String>
  package var page: ReportPage?
  package var pause: PauseRequest?

  package init(_ topics: Set<Topic>, commands: Set<String> = []) {
    self.topics = topics
    self.commands = commands
  }

  /// Parses the line, and returns nil for another protocol version. Unknown topics are skipped, so that a
  /// newer client works with this daemon.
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

  /// Appends `words` to `start`, and omits any word that would make the line longer than the service accepts.
  static func line(_ start: String, _ words: [String]) -> String {
    words.reduce(start) { $0.utf8.count + 1 + $1.utf8.count < lineLimit ? $0 + " " + $1 : $0 }
  }

  package func includes(_ event: Event) -> Bool {
    guard event.belongs(inDigest: topics.contains(.touch)) else { return false }
    return switch event {
    case .hello, .touch: true
    case .page: page != nil
    case .gesture: topics.contains(.gesture)
    case .level(let level): topics.contains(level.isVolume ? .volume : level.isFollower ? .member : .level)
    // The service also sends a command to the one client that is to run it.
    case .action, .command: topics.contains(.action)
    case .miss, .contact, .unhandled: topics.contains(.decision)
    case .status: topics.contains(.status)
    case .tree: topics.contains(.describe)
    case .end: topics.contains(.status) || topics.contains(.describe) || page != nil || pause != nil
    case .focus: topics.contains(.focus)
    case .actions: topics.contains(.actions)
    case .pause: topics.contains(.agent) || topics.contains(.pauseState) || pause != nil
    case .invitation: topics.contains(.agent)
    case .request, .lockQuestion, .needs, .verdict, .summary: false
    }
  }
}
