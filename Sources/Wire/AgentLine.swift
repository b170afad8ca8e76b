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
  /// a drag, so parsing an answer allocates nothing.
  package init?(_ line: ArraySlice<UInt8>) {
    var words = WordScanner(rest: line)
    let verb = words.next()
    if verb.elementsEqual("offer".utf8) {
      let texts = String(decoding: words.rest, as: UTF8.self).split(whereSeparator: \.isWhitespace)
        .map(String.init)
      self = .offer(
        AgentCapabilities(
          texts.compactMap(AgentCapabilities.Brightness.init).first,
          levels: texts.compactMap(AgentCapabilities.levels).first,
          notice: texts.compactMap(AgentCapabilities.Notice.init).first,
          controls: texts.compactMap(AgentCapabilities.Control.init(word:))))
      return
    }
    if verb.elementsEqual("lock".utf8) {
      let word = words.next()
      let state: LockState =
        word.elementsEqual("unlocked".utf8)
        ? .unlocked : word.elementsEqual("locked".utf8) ? .locked : .unknown
      self = .lock(state, question: words.number())
      return
    }
    guard
      verb.elementsEqual("done".utf8) || verb.elementsEqual("busy".utf8) || verb.elementsEqual("refused".utf8)
    else {
      guard let personal = PersonalLine(verb: verb, rest: words.rest) else { return nil }
      self = .personal(personal)
      return
    }
    guard let id = words.number() else { return nil }
    if verb.elementsEqual("done".utf8), let level = words.number() {
      self = .answer(id: id, .done(level: level))
    } else if verb.elementsEqual("busy".utf8) {
      self = .answer(id: id, .busy)
    } else if verb.elementsEqual("refused".utf8) {
      self = .answer(id: id, .refused)
    } else {
      return nil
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

/// Splits a line into words and numbers without allocating.
private struct WordScanner {
  /// The maximum number of digits. Any 32-bit number fits, and the 64-bit accumulator cannot overflow.
  private static let digitLimit = 10
  private static let digits = UInt8(ascii: "0")...UInt8(ascii: "9")

  var rest: ArraySlice<UInt8>

  /// Returns the next word, or an empty slice at the end of the line.
  mutating func next() -> ArraySlice<UInt8> {
    rest = rest.drop { $0 <= UInt8(ascii: " ") }
    let word = rest.prefix { $0 > UInt8(ascii: " ") }
    rest = rest.dropFirst(word.count)
    return word
  }

  mutating func number() -> Int? {
    let word = next()
    guard (1...Self.digitLimit).contains(word.count), word.allSatisfy({ Self.digits.contains($0) }) else {
      return nil
    }
    return Int(exactly: word.reduce(Int64(0)) { $0 * 10 + Int64($1 - Self.digits.lowerBound) })
  }
}
