import Gestures

/// The fingers that a pad counts but has no slot for, and how many of them are hidden from the desktop.
struct CountedFingers {
  /// How many of the located contacts are hidden from the desktop, and how many are shown to it.
  struct Counts {
    let hidden: Int
    let shown: Int
  }

  private(set) var unlocated = 0
  private(set) var hidden = 0
  /// The number of all fingers on the pad, whether the pad locates them or not.
  private(set) var total = 0
  /// The most fingers that were down during the last gesture without being part of it.
  private(set) var otherFingers = 0

  /// Returns how many hidden fingers have no slot after this frame's lifts. The pad gives a freed slot to one of those.
  func hiddenWithoutSlot(in frame: Frame, from before: Counts, to after: Counts) -> Int {
    guard hidden > 0 || frame.unlocatedFingers > 0 else { return 0 }
    let hiddenLifts = max(total - frame.fingerCount - (before.shown - after.shown), 0)
    return max(before.hidden + hidden - hiddenLifts - after.hidden, 0)
  }

  mutating func update(with frame: Frame, hidden: Int, claimed: Int?) {
    unlocated = frame.unlocatedFingers
    total = frame.fingerCount
    self.hidden = min(hidden, unlocated)
    otherFingers = total == 0 ? 0 : max(otherFingers, total - (claimed ?? total))
  }

  mutating func hideAll() { hidden = unlocated }
  mutating func showAll() { hidden = 0 }
}
