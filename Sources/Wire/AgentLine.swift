/// A message from the agent (the user's session process) to the service, sent as one line on the socket. The
/// service accepts these lines only after it has sent the `invitation` event.
package enum AgentLine: Equatable, Sendable {
  /// The agent's answer to a request to read or set a level.
  package enum Answer: Equatable, Sendable {
    /// The request is complete, and the desktop is now at this level.
    case done(level: Int)
    /// The desktop is still working on the request. This heartbeat shows that the agent is alive.
    case busy
    /// The agent could not carry out the request.
    case refused
  }

  /// Announces what the agent can control. Each offer replaces the previous one.
  case offer(AgentCapabilities)
  /// Answers the `LevelRequest` with this id.
  case answer(id: Int, Answer)
  /// Reports the state of the screen lock. `question` is the id of the `lockQuestion` event that this line
  /// answers, or nil if the agent reports a change without being asked.
  case lock(LockState, question: Int?)
  /// Reports the user's personal settings or the state of the desktop.
  case personal(PersonalLine)

  /// Parses a line, and returns nil if the line is unknown or malformed. An answer arrives for each level of
  /// a drag. Its words are short enough for a `String` to store inline, so parsing it allocates nothing.
  package init?(_ line: ArraySlice<UInt8>) {
    var words = WordScanner(rest: line)
    switch words.next() {
    case "offer":
      let texts = String(decoding: words.rest, as: UTF8.self).split(whereSeparator: \.isWhitespace)
        .map(String.init)
      self = .offer(
        AgentCapabilities(
          texts.compactMap(AgentCapabilities.Brightness.init).first,
          levels: texts.compactMap(AgentCapabilities.levels).first,
          notice: texts.compactMap(AgentCapabilities.Notice.init).first,
          controls: texts.compactMap(AgentCapabilities.Control.init(word:))))
    case "lock": self = .lock(LockState(rawValue: words.next()) ?? .unknown, question: words.number())
    case "done":
      guard let id = words.number(), let level = words.number() else { return nil }
      self = .answer(id: id, .done(level: level))
    case let verb where verb == "busy" || verb == "refused":
      guard let id = words.number() else { return nil }
      self = .answer(id: id, verb == "busy" ? .busy : .refused)
    case let verb:
      guard let personal = PersonalLine(verb: verb, rest: words.rest) else { return nil }
      self = .personal(personal)
    }
  }

  /// The line as it is sent on the socket, including the line break.
  package var text: String {
    switch self {
    case .offer(let offer):
      (["offer", offer.brightness?.rawValue, offer.levelsWord, offer.notice?.rawValue].compactMap { $0 }
        + offer.controls.map(\.word))
        .joined(separator: " ") + "\n"
    case .answer(let id, .done(let level)): "done \(id) \(level)\n"
    case .answer(let id, .busy): "busy \(id)\n"
    case .answer(let id, .refused): "refused \(id)\n"
    case .lock(let state, let question): "lock \(state.rawValue)\(question.map { " \($0)" } ?? "")\n"
    case .personal(let line): line.text + "\n"
    }
  }
}

/// Reads the words and numbers of a line one by one.
private struct WordScanner {
  var rest: ArraySlice<UInt8>

  /// Returns the next word, which is empty at the end of the line.
  mutating func next() -> String {
    rest = rest.drop { $0 <= UInt8(ascii: " ") }
    let word = rest.prefix { $0 > UInt8(ascii: " ") }
    rest = rest.dropFirst(word.count)
    return String(decoding: word, as: UTF8.self)
  }

  mutating func number() -> Int? { UInt32(next()).map(Int.init) }
}
