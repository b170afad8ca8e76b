/// Tells a drag from a swipe across its axis that only began like one, as a hand does that swings from the wrist.
struct CrossSwipeDetector: Sendable {
  enum Classification { case unclear, drag, swipe }

  /// Millimetres along the axis that make it a drag for good: a sixth of a dimmer's range, with the start.
  private static let committedDistance = 8.0
  /// Millimetres across the axis that make a swipe, as in libinput for a hand with a resting finger.
  private static let swipeDistance = 6.0
  /// How many times further across than along it must go: 56 degrees, well past any slant that a drag may have.
  private static let dominance = 1.5
  /// Swipes are brisk, so a later turn is a drag that drifts. That distance takes this long at 10 mm a second.
  private static let duration = Duration.milliseconds(600)

  private let axis: Vector
  private let expiry: Instant
  private var farthest = 0.0

  init(along axis: Axis, from time: Instant) {
    self.axis = axis.increasing.unit
    expiry = time + Self.duration
  }

  mutating func classify(_ translation: Vector, at time: Instant) -> Classification {
    let along = translation.dot(axis)
    farthest = max(farthest, abs(along))
    guard farthest < Self.committedDistance, time < expiry else { return .drag }
    let across = (translation - axis * along).length
    return across >= max(Self.swipeDistance, Self.dominance * farthest) ? .swipe : .unclear
  }
}
