/// What came of a touch: the gesture that won it, or else the one that came closest.
package struct TouchOutcome: Equatable, Sendable {
  package var name: String
  package var device: String
  /// `ended`, `cancelled` or `missed`.
  package var result: String
  /// Why it missed; empty otherwise.
  package var reason: String
  /// When the first finger landed, in seconds on the monotonic clock.
  package var time: Double

  package init(name: String, device: String, result: String, reason: String, time: Double) {
    self.name = name
    self.device = device
    self.result = result
    self.reason = reason
    self.time = time
  }

  var sentence: String {
    reason.isEmpty ? "\(name): \(result) on \(device)" : "\(name): not recognized: \(reason)"
  }
}

extension Event {
  /// Whether it belongs in an account that has one line for each touch, or else in one that has every step.
  package func belongs(inDigest isDigest: Bool) -> Bool {
    switch self {
    case .touch: isDigest
    case .gesture, .miss: !isDigest
    default: true
    }
  }
}
