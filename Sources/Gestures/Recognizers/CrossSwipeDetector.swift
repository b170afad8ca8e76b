/// Detects that a drag is really a swipe across the drag's axis. A hand that swings from the wrist starts
/// such a swipe with a short movement along the axis.
struct CrossSwipeDetector: Sendable {
  /// What the movement has turned out to be so far.
  enum Classification { case unclear, drag, swipe }

  /// After this many millimetres along the axis, the touch stays a drag. With the movement that began the
  /// drag, that is a sixth of a dimmer's range.
  private static let committedDistance = 8.0
  /// The millimetres across the axis that make the touch a swipe. libinput uses the same for a hand with a
  /// resting finger.
  private static let swipeDistance = 6.0
  /// The factor by which a swipe's movement across the axis must exceed its movement along the axis. That is
  /// 56 degrees, well past any slant that a drag may have.
  private static let dominance = 1.5
  /// After this time the touch stays a drag, because swipes are brisk and a later turn is only drift.
  /// `swipeDistance` takes this long at 10 mm a second.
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
