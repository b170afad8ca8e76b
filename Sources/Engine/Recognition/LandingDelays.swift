import Config

/// How long a screen's landings wait while a touch is undecided. No desktop can be relied on to take one back.
struct LandingDelays {
  /// Two fingers wait for a third, which in recorded swipes lands up to 155 ms after the first.
  private static let pair = Duration.milliseconds(160)
  /// Fingers that may be a gesture wait for it. Any longer, and a long press would feel broken.
  private static let gesture = Duration.milliseconds(400)

  private var delays = (one: Duration.zero, two: Duration.zero, more: Duration.zero)

  init() {}

  init(_ profile: Profile) {
    guard profile.landingDelay > .zero else { return }
    func delay(for bindings: [Binding], atLeast least: Duration) -> Duration {
      bindings.reduce(least) { longest, binding in
        guard case .longPress(let duration) = binding.kind else { return max(longest, Self.gesture) }
        return max(longest, Self.gesture, duration + Self.pair)
      }
    }
    let enabled = profile.bindings.filter(\.isEnabled)
    delays = (
      profile.landingDelay, delay(for: enabled.filter { $0.fingers == 2 }, atLeast: Self.pair),
      delay(for: enabled.filter { $0.fingers > 2 }, atLeast: Self.gesture)
    )
  }

  subscript(fingers: Int) -> Duration { fingers < 2 ? delays.one : fingers == 2 ? delays.two : delays.more }
}
