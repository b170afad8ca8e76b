import Config

/// How long a screen's still fingers wait after the last of them has landed, while their touch is undecided.
struct LandingDelays {
  /// One finger waits so long where a touch can be cancelled. Most recorded hands land their second finger within it.
  private static let brief = Duration.milliseconds(60)
  /// Fingers wait so long for one more, which in recorded swipes lands up to 155 ms later. UIKit's scroll views delay
  /// a touch by about as much.
  private static let landing = Duration.milliseconds(160)
  /// Two fingers that may be a gesture wait for it. Any longer, and a long press would feel broken.
  private static let pairGesture = Duration.milliseconds(400)
  /// Three or more fingers seldom mean anything to an application, so they may rest for 2 s before a drag, and more.
  private static let wholeHand = Duration.milliseconds(2500)

  /// Nil stands for `landing_delay = "auto"`.
  private var one: Duration? = .zero
  private var two = Duration.zero
  private var more = Duration.zero

  init() {}

  init(_ profile: Profile) {
    guard profile.landingDelay != .zero else { return }
    func delay(for bindings: [Binding], atLeast least: Duration) -> Duration {
      bindings.reduce(least) { longest, binding in
        let stay = if case .longPress(let duration) = binding.kind { duration } else { binding.rest }
        return max(longest, Self.pairGesture, stay + Self.landing)
      }
    }
    let enabled = profile.bindings.filter(\.isEnabled)
    one = profile.landingDelay
    two = delay(for: enabled.filter { $0.fingers == 2 }, atLeast: max(Self.landing, one ?? .zero))
    more = delay(for: enabled.filter { $0.fingers > 2 }, atLeast: Self.wholeHand)
  }

  /// With `canCancel`, a finger that gets through too early can be taken back without a trace.
  func delay(for fingers: Int, canCancel: Bool) -> Duration {
    fingers > 2 ? more : fingers == 2 ? two : one ?? (canCancel ? Self.brief : Self.landing)
  }
}
