/// Detects that the fingers of a drag have rested for as long as the drag requires.
struct RestDetector: Sendable {
  /// Fingers that have not moved must stay for at least this long, so that a tap is never taken for a rest.
  /// libinput allows a tap 180 ms.
  private static let shortestStay = Duration.milliseconds(200)
  /// Millimetres that a finger must move to rule out a tap. libinput allows a tapping finger 1.3 mm.
  private static let beyondTap = 2.0

  private let duration: Duration
  private var start: Instant?
  /// The most millimetres that a finger slipped during the rest.
  private var slip = 0.0

  init(for duration: Duration) { self.duration = duration }

  /// Returns nil once the rest is over. Until then, returns the proposal to wait or to fail. The rest is timed
  /// from the first call, which must come when the last finger is down.
  mutating func awaitEnd<Value>(_ touches: Touches) -> Proposal<Value>? {
    let start = start ?? touches.time
    self.start = start
    slip = touches.greatestJointTravel
    // Fingertips roll in different directions as they settle, so the centre of a resting hand moves less than
    // any one finger may.
    let limit = touches.surface.kind.restingSlip
    guard slip <= limit, touches.mean({ $0.jointTravel }).length <= limit / 2 else {
      return touches.time < start + duration ? .fail(.movedBeforeRest) : nil
    }
    let due = start + max(duration, Self.shortestStay)
    return touches.time < due ? .waitUntil(due) : nil
  }

  /// Returns whether a finger has moved so far since the rest that its lift could not be taken for a tap.
  func hasMovedSinceRest(_ touches: Touches) -> Bool { touches.greatestJointTravel >= slip + Self.beyondTap }
}

extension FailureReason {
  static let movedBeforeRest = FailureReason("they moved before they had rested for long enough")
  /// The drag began when its fingers had rested, but they then clicked, or moved unlike the drag.
  package static let noDragAfterRest = FailureReason("they made no drag after their rest")
}
