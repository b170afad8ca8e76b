import Gestures

/// The contacts that a finished gesture left on the surface. They stay out of sight until they lift, so
/// that they neither scroll nor get in the way of the next touch.
package struct SuppressedContacts {
  /// Millimetres that show a bystander to be pointing: twice what libinput allows a tap, so that its lift
  /// cannot click.
  private static let pointingDistance = 2.6

  private let layout: TouchLayout
  private let geometry: Geometry
  /// The serial of the last contact that had landed when the gesture began. Later ones are bystanders.
  private var lastClaimed = 0
  /// Where each contact was when the gesture's own fingers were last seen.
  private var anchors: [RawPosition]
  private var slots = SlotSet()
  private var serials: [Int]
  /// Suppressed contacts, with those that the device counts but cannot locate.
  package private(set) var count = 0
  private var lastTotal = 0
  private var lastVisible = SlotSet()
  private var lastButtons = ButtonSet()
  /// Whether the last `update` let a bystander go. `remainder` then has it where it set off.
  package private(set) var hasReleased = false
  /// The last state given to `update`, without the suppressed contacts.
  package private(set) var remainder: TouchState

  package init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    self.geometry = geometry
    anchors = [RawPosition](repeating: .zero, count: layout.slotCount)
    serials = [Int](repeating: 0, count: layout.slotCount)
    remainder = TouchState(layout)
  }

  /// Notes which contacts a gesture has just begun with.
  package mutating func claim(_ state: TouchState) {
    // A finger that is only counted gets its serial when a slot comes free, like a newcomer.
    let areAllLocated = state.contactCount == state.occupied.count
    lastClaimed = areAllLocated ? state.occupied.reduce(0) { max($0, state.slots[$1].serial) } : .max
  }

  /// Suppresses every contact of `state`.
  package mutating func suppress(_ state: TouchState) {
    slots = state.occupied
    for slot in slots {
      serials[slot] = state.slots[slot].serial
      anchors[slot] = state.slots[slot].position
    }
    count = state.contactCount
    lastTotal = count
    lastVisible = SlotSet()
    lastButtons = state.buttons
  }

  /// Follows lifts and landings, and sets `remainder`.
  package mutating func update(with state: TouchState) {
    let total = state.contactCount
    // With one position for all fingers, there is no telling a new one from the suppressed ones.
    if layout.reporting == .onePosition {
      slots = state.occupied
      count = total
    } else {
      follow(state, total)
    }
    // A clickpad's button means nothing without the finger that presses it, and a lifted hand hides nothing.
    let isNewPress = !state.buttons.subtracting(lastButtons).isDisjoint(with: .left) && layout.isClickpad
    if !state.isTouched(layout) || isNewPress && state.occupied == slots {
      slots = SlotSet()
      count = 0
    }
    remainder.assign(state, layout)
    releasePointingBystanders(in: state)
    lastTotal = total
    lastVisible = state.occupied.subtracting(slots)
    lastButtons = state.buttons

    guard count > 0 else { return }
    remainder.occupied = lastVisible
    guard let oldest = remainder.oldestSlot else { return remainder.liftAll() }
    remainder.pointerPosition = remainder.slots[oldest].position
    if state.buttons.fingerCount > 0 { remainder.buttons.fingerCount = max(total - count, lastVisible.count) }
  }

  /// A finger that landed during the gesture gets the surface once it moves by itself. It lands where it
  /// set off, so that none of its travel is lost.
  private mutating func releasePointingBystanders(in state: TouchState) {
    hasReleased = false
    guard layout.reporting == .slots else { return }
    let isGestureDown = count > slots.count || slots.contains { serials[$0] <= lastClaimed }
    for slot in slots {
      let position = state.slots[slot].position
      if isGestureDown { anchors[slot] = position }
      let travel = geometry.position(of: position) - geometry.position(of: anchors[slot])
      guard travel.length >= Self.pointingDistance else { continue }
      slots[slot] = false
      count -= 1
      hasReleased = true
      remainder.slots[slot].position = anchors[slot]
    }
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
      slots[slot] = true
      serials[slot] = state.slots[slot].serial
    }
    count = max(slots.count, min(count, slots.count + total - state.occupied.count))
  }
}
