/// The result of one touch, which names the gesture that was recognized, or else the gesture that came
/// closest.
package struct TouchOutcome: Equatable, Sendable {
  package var name: String
  package var device: String
  /// The result is `ended`, `cancelled` or `missed`.
  package var result: String
  /// The reason why the gesture was not recognized. The text is empty unless the result is `missed`.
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
    guard reason.isEmpty else { return "\(name): not recognized: \(reason)" }
    return "\(name): gesture recognized on \(device)" + (result == "cancelled" ? ", and then cancelled" : "")
  }
}

extension Event {
  /// Whether the event belongs in the output. A digest has one `touch` event for each touch, and the full
  /// output has every `gesture` and `miss` event instead.
  package func belongs(inDigest isDigest: Bool) -> Bool {
    switch self {
    case .touch: isDigest
    case .gesture, .miss: !isDigest
    default: true
    }
  }
}
