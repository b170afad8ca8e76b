import Gestures

/// The fingers that a pad counts but has no slot for, and how many of them are hidden from the desktop.
struct CountedFingers {
  /// The located contacts.
  struct Census {
    let hidden: Int
    let shown: Int
  }

  private(set) var unlocated = 0
  private(set) var hidden = 0
  /// Located or not.
  private(set) var total = 0
  /// How many fingers beyond its own have been down during the last gesture.
  private(set) var strangers = 0

  /// How many hidden fingers have no slot after this frame's lifts. A freed slot goes to one of those.
  func hiddenWithoutSlot(in frame: Frame, from before: Census, to after: Census) -> Int {
    guard hidden > 0 || frame.unlocatedFingers > 0 else { return 0 }
    let hiddenLifts = max(total - frame.fingerCount - (before.shown - after.shown), 0)
    return max(before.hidden + hidden - hiddenLifts - after.hidden, 0)
  }

  mutating func update(with frame: Frame, hidden: Int, claimed: Int?) {
    unlocated = frame.unlocatedFingers
    total = frame.fingerCount
    self.hidden = min(hidden, unlocated)
    strangers = total == 0 ? 0 : max(strangers, total - (claimed ?? total))
  }

  mutating func hideAll() { hidden = unlocated }
  mutating func showAll() { hidden = 0 }
}
