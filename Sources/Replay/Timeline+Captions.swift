import Gestures
import Text

extension Timeline {
  /// How one of a recognizer's attempts came out.
  struct AttemptResult {
    let lane: Int
    let time: Instant
    /// Nil if it won.
    let reason: FailureReason?
  }

  /// Verdicts in a line. A recording of many touches has more than can be read.
  private static let resultsShown = 2

  /// A line for each recognizer that won or lost, the winners first.
  var captions: [(text: String, hasWon: Bool)] {
    let all = lanes.indices.compactMap { lane -> (text: String, hasWon: Bool)? in
      let own = results.filter { $0.lane == lane }
      guard !own.isEmpty else { return nil }
      let winsFirst = own.filter { $0.reason == nil } + own.filter { $0.reason != nil }
      let shown = winsFirst.prefix(Self.resultsShown).map { result in
        let time = "at \((result.time.seconds(since: start ?? result.time) * 1000).rounded().plain) ms"
        return result.reason.map { "lost \(time): \($0)" } ?? "won, and ended \(time)"
      }
      let rest = own.count > shown.count ? ["\(own.count - shown.count) more"] : []
      return ("\(lanes[lane].name): " + (shown + rest).joined(separator: "; "), winsFirst[0].reason == nil)
    }
    return all.filter(\.hasWon) + all.filter { !$0.hasWon }
  }
}
