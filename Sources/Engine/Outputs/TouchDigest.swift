import Config
import Gestures

/// Summarizes one touch on a device in one report: the gesture that was recognized, or else the gesture that
/// came closest.
struct TouchDigest {
  /// A gesture that failed during this touch, and the reason.
  private struct Miss {
    let name: String
    let fingers: Int
    let isStroke: Bool
    let reason: FailureReason
  }

  private let device: String
  /// Each gesture's last miss in this touch, in the order in which the gestures failed.
  private var misses: [Miss] = []
  private var hasWinner = false
  private var landing = Instant.zero

  init(device: String, gestures: Int) {
    self.device = device
    misses.reserveCapacity(gestures)
  }

  /// Returns the report for a recognized gesture. The report is sent when the gesture ends, since a thumb may
  /// stay on the touchpad for much longer.
  mutating func noteWin(_ step: Report.Step, landedAt landing: Instant) -> Report {
    hasWinner = true
    return .touch(name: step.name, device: device, .won(step.phase), landedAt: landing)
  }

  mutating func noteMiss(of binding: Binding, _ reason: FailureReason, landedAt landing: Instant) {
    if misses.isEmpty { self.landing = landing }
    if let index = misses.firstIndex(where: { $0.name == binding.name }) { misses.remove(at: index) }
    misses.append(
      Miss(name: binding.name, fingers: binding.fingers, isStroke: binding.kind.axis != nil, reason: reason))
  }

  /// Ends the touch, and returns the nearest miss if no gesture was recognized. Call this method when no
  /// finger is down and no gesture is undecided.
  mutating func close() -> Report? {
    defer {
      hasWinner = false
      misses.removeAll(keepingCapacity: true)
    }
    guard !hasWinner, !misses.isEmpty else { return nil }
    // A miss has an angle (`lean`) only if the fingers moved together. If any miss has one, the swipe or drag
    // with the smallest angle came closest. Otherwise the gesture that failed last came closest, unless it
    // failed only because the fingers lifted.
    let isStroke = misses.contains { $0.reason.lean != nil }
    func remoteness(_ miss: Miss) -> (Int, Int, Double) {
      let rest =
        isStroke ? (miss.isStroke ? miss.reason.lean ?? 0 : .infinity) : (miss.reason == .lifted ? 1 : 0)
      return (-miss.fingers, miss.reason.isLoss ? 1 : 0, rest)
    }
    return misses.reversed().min { remoteness($0) < remoteness($1) }.map {
      .touch(name: $0.name, device: device, .missed(fingers: $0.fingers, $0.reason), landedAt: landing)
    }
  }
}
