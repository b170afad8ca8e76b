import Gestures
import Text

extension Timeline {
  /// How one of a recognizer's attempts came out.
  struct Verdict {
    let lane: Int
    let time: Instant
    /// Nil if it won.
    let reason: FailureReason?
  }

  /// Verdicts in a line. A recording of many touches has more than can be read.
  private static let verdictsShown = 2

  /// A line for each recognizer that won or lost, the winners first.
  var captions: [(text: String, hasWon: Bool)] {
    let all = lanes.indices.compactMap { lane -> (text: String, hasWon: Bool)? in
      let own = verdicts.filter { $0.lane == lane }
      guard !own.isEmpty else { return nil }
      let telling = own.filter { $0.reason == nil } + own.filter { $0.reason != nil }
      let told = telling.prefix(Self.verdictsShown).map { verdict in
        let time = "at \((verdict.time.seconds(since: start ?? verdict.time) * 1000).rounded().plain) ms"
        return verdict.reason.map { "lost \(time): \($0)" } ?? "won, and ended \(time)"
      }
      let rest = own.count > told.count ? ["\(own.count - told.count) more"] : []
      return ("\(lanes[lane].name): " + (told + rest).joined(separator: "; "), telling[0].reason == nil)
    }
    return all.filter(\.hasWon) + all.filter { !$0.hasWon }
  }
}
