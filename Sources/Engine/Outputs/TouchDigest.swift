import Config
import Gestures

/// Boils the steps and misses of one device's touch down to one report: what won, or else the nearest miss.
struct TouchDigest {
  private struct Miss {
    let name: String
    let fingers: Int
    let isStroke: Bool
    let reason: FailureReason
  }

  private let device: String
  /// Each gesture's last miss in this touch, in the order in which they failed.
  private var misses: [Miss] = []
  private var hasWinner = false
  private var landing = Instant.zero

  init(device: String, gestures: Int) {
    self.device = device
    misses.reserveCapacity(gestures)
  }

  /// A winner is told as it ends, since a thumb may stay on the pad for much longer.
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

  /// Call it when no finger is down and nothing is undecided.
  mutating func close() -> Report? {
    defer {
      hasWinner = false
      misses.removeAll(keepingCapacity: true)
    }
    guard !hasWinner, !misses.isEmpty else { return nil }
    // A lean was measured only if the fingers moved as one, and then the stroke that leaned least came closest.
    // Otherwise it is the gesture that stayed in the race longest, unless it merely outlasted the touch.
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
