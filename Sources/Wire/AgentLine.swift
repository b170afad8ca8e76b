/// A line that an agent may send once it has been invited.
package enum AgentLine: Equatable, Sendable {
  package enum Answer: Equatable, Sendable {
    /// The desktop has this level.
    case done(level: Int)
    /// The desktop is still at it, and the agent is alive.
    case busy
    case refused
  }

  /// It replaces the last one.
  case offer(AgentCapabilities)
  /// About the `LevelRequest` with this id.
  case answer(id: Int, Answer)
  /// The screen's lock, as the answer to the `lockQuestion` with this id, or unasked after a change.
  case lock(LockState, question: Int?)
  case personal(PersonalLine)

  /// Nil for a line that is unknown or broken. An answer comes with each level of a drag, so reading one
  /// allocates nothing.
  package init?(_ line: ArraySlice<UInt8>) {
    var words = Words(rest: line)
    let verb = words.next()
    if verb.elementsEqual("offer".utf8) {
      let texts = String(decoding: words.rest, as: UTF8.self).split(whereSeparator: \.isWhitespace)
        .map(String.init)
      self = .offer(
        AgentCapabilities(
          texts.compactMap(AgentCapabilities.Brightness.init).first, levels: texts.compactMap(AgentCapabilities.levels).first,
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

  /// With its line break.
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

private struct Words {
  /// Any 32-bit number fits, and nothing overflows.
  private static let digitLimit = 10
  private static let digits = UInt8(ascii: "0")...UInt8(ascii: "9")

  var rest: ArraySlice<UInt8>

  /// Empty at the end of the line.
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
