/// The contacts that a finished gesture left on the surface. They stay out of sight until they lift, so
/// that they neither scroll nor get in the way of the next touch.
package struct SpentContacts {
  private let layout: TouchLayout
  private var slots = SlotSet()
  private var serials: [Int]
  /// Spent contacts, with those that the device counts but cannot locate.
  private var count = 0
  private var lastTotal = 0
  private var lastVisible = SlotSet()
  private var lastButtons = ButtonSet()
  /// The last state given to `update`, without the spent contacts.
  package private(set) var remainder: TouchState

  package init(_ layout: TouchLayout) {
    self.layout = layout
    serials = [Int](repeating: 0, count: layout.slotCount)
    remainder = TouchState(layout)
  }

  package var isEmpty: Bool { count == 0 }

  /// Spends every contact of `state`.
  package mutating func spend(_ state: TouchState) {
    slots = state.occupied
    for slot in slots { serials[slot] = state.slots[slot].serial }
    count = state.contactCount
    (lastTotal, lastVisible, lastButtons) = (count, SlotSet(), state.buttons)
  }

  /// Follows lifts and landings, and sets `remainder`.
  package mutating func update(with state: TouchState) {
    let total = state.contactCount
    // With one position for all fingers, there is no telling a new one from the spent ones.
    if layout.reporting == .onePosition {
      (slots, count) = (state.occupied, total)
    } else {
      follow(state, total)
    }
    // A clickpad's button means nothing without the finger that presses it, and a lifted hand spends nothing.
    let isNewPress = !state.buttons.subtracting(lastButtons).isDisjoint(with: .left) && layout.isClickpad
    if !state.isTouched(layout) || isNewPress && state.occupied == slots { (slots, count) = (SlotSet(), 0) }
    (lastTotal, lastVisible, lastButtons) = (total, state.occupied.subtracting(slots), state.buttons)

    remainder.assign(state, layout)
    guard count > 0 else { return }
    remainder.occupied = lastVisible
    guard let oldest = remainder.oldestSlot else { return remainder.liftAll() }
    remainder.pointerPosition = remainder.slots[oldest].position
    if state.buttons.fingerCount > 0 { remainder.buttons.fingerCount = max(total - count, lastVisible.count) }
  }

  private mutating func follow(_ state: TouchState, _ total: Int) {
    let touching = state.touchingSlots(layout)
    let hadUnlocated = count > slots.count
    for slot in slots where !touching[slot] || state.slots[slot].serial != serials[slot] {
      slots[slot] = false
    }
    guard hadUnlocated || total > state.occupied.count else {
      count = slots.count
      return
    }
    // Where fingers outnumber slots, a freed slot goes to a finger that was already down.
    let visibleLifts = lastVisible.subtracting(state.occupied).count
    count -= max(lastTotal - total - visibleLifts, 0)
    for slot in state.occupied.subtracting(slots).subtracting(lastVisible)
    where slots.count < count && total <= lastTotal {
      (slots[slot], serials[slot]) = (true, state.slots[slot].serial)
    }
    count = max(slots.count, min(count, slots.count + total - state.occupied.count))
  }
}
