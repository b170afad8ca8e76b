import Gestures
import Text

extension Timeline {
  /// The result of one recognizer's attempt to recognize a touch.
  struct AttemptResult {
    let lane: Int
    let time: Instant
    /// The reason why the gesture failed, or nil if it was completed.
    let reason: FailureReason?
  }

  /// The most results in one caption. A recording of many touches has more results than can be read.
  private static let resultsShown = 2

  /// One caption for each gesture that was completed or failed, with the completed gestures first.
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
