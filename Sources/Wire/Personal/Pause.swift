/// A client's request to pause all gestures, which leaves every touch to the desktop, or to resume them.
package enum PauseRequest: Equatable, Sendable {
  /// Starts a pause. If `seconds` is nil, the pause lasts until a client ends it.
  case begin(seconds: Int?)
  case end

  /// The longest timed pause in seconds, which is one year.
  package static let longest = 365 * 24 * 3600

  /// Parses the word `pause`, `pause:SECONDS` or `resume`.
  init?(word: Substring) {
    switch word {
    case "pause": self = .begin(seconds: nil)
    case "resume": self = .end
    default:
      guard word.hasPrefix("pause:"), let seconds = Int(word.dropFirst("pause:".count)),
        (1...Self.longest).contains(seconds)
      else { return nil }
      self = .begin(seconds: seconds)
    }
  }

  var word: String {
    switch self {
    case .begin(let seconds): "pause" + (seconds.map { ":\($0)" } ?? "")
    case .end: "resume"
    }
  }
}

/// Whether the user has paused all gestures.
package enum Pause: Equatable, Sendable {
  case off
  /// Gestures are paused until the given time, in seconds on the monotonic clock. If the time is nil, the
  /// pause lasts until a client ends it.
  case on(until: Double?)
}
