import Gestures

/// How one frame of a device differs from the frame before it.
struct FrameChange {
  private(set) var hasLift: Bool
  private(set) var hasLanding: Bool
  /// Whether a physical button was pressed or released.
  private(set) var hasClick: Bool
  /// Whether anything changed besides the axes: a contact, a button or the count of fingers.
  private(set) var isTransition: Bool
  /// Millimetres that the fastest contact moved.
  private(set) var distance: Double

  init(from old: TouchState, to new: TouchState, _ layout: TouchLayout, _ geometry: Geometry) {
    let kept = old.slots(continuingIn: new)
    hasLift = kept != old.occupied || new.contactCount < old.contactCount
    hasLanding = kept != new.occupied || new.contactCount > old.contactCount
    hasClick = old.buttons.intersection(.physical) != new.buttons.intersection(.physical)
    isTransition = hasLift || hasLanding || old.buttons != new.buttons
    distance = 0
    if layout.reporting != .onePosition {
      for slot in kept {
        distance = max(
          distance, geometry.distance(from: old.slots[slot].position, to: new.slots[slot].position))
      }
    } else if !isTransition {
      distance = geometry.distance(from: old.pointerPosition, to: new.pointerPosition)
    }
  }

  /// Adds the change of the frame before, which is being dropped.
  mutating func include(_ earlier: FrameChange) {
    hasLift = hasLift || earlier.hasLift
    hasLanding = hasLanding || earlier.hasLanding
    hasClick = hasClick || earlier.hasClick
    isTransition = isTransition || earlier.isTransition
    distance += earlier.distance
  }
}
