import Gestures

/// How one frame of a device differs from the frame before it.
struct FrameChange {
  private(set) var hasLift = false
  private(set) var hasLanding = false
  /// Whether a physical button was pressed or released.
  private(set) var hasClick = false
  /// Whether anything changed besides the axes: a contact, a button or the count of fingers.
  private(set) var isTransition: Bool
  /// Millimetres that the fastest contact moved, once `measure` has been called.
  private(set) var distance = 0.0

  init(from old: borrowing TouchState, to new: borrowing TouchState) {
    let kept = old.slots(continuingIn: new)
    // The same contacts and buttons mean the same count of fingers.
    let (before, after, haveButtonsChanged) = (old.occupied, new.occupied, old.buttons != new.buttons)
    isTransition = kept != before || kept != after || haveButtonsChanged
    guard isTransition else { return }
    let growth = new.contactCount - old.contactCount
    hasLift = kept != before || growth < 0
    hasLanding = kept != after || growth > 0
    hasClick = old.buttons.intersection(.physical) != new.buttons.intersection(.physical)
  }

  /// Without `isLocated`, only the pad's one position is real, and its slots hold a bounding box.
  mutating func measure(from old: TouchState, to new: TouchState, _ geometry: Geometry, isLocated: Bool) {
    if isLocated {
      for slot in old.slots(continuingIn: new) {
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
