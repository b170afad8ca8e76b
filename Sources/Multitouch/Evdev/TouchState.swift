import CEventCodes

/// A position in device units.
typealias RawPosition = SIMD2<Int32>

/// One slot. As in the kernel, its axes keep their values after its contact lifts.
struct Slot: Sendable {
  /// Counts up with each landing on the device, so that it also orders contacts by age. Tracking ids wrap.
  var serial = 0
  var axes = SIMD16<Int32>()

  subscript(axis: EventCode) -> Int32 {
    get { axes[Int(axis & 0xf)] }
    set { axes[Int(axis & 0xf)] = newValue }
  }

  var position: RawPosition {
    get { RawPosition(self[ABS_MT_POSITION_X], self[ABS_MT_POSITION_Y]) }
    set {
      self[ABS_MT_POSITION_X] = newValue.x
      self[ABS_MT_POSITION_Y] = newValue.y
    }
  }
}

/// Everything that a reader of a touch device knows after a frame.
package struct TouchState: Sendable {
  var slots: [Slot]
  var occupied = SlotSet()
  var buttons = ButtonSet()
  /// The axes that belong to no slot, by code.
  var pointer = [Int32](repeating: 0, count: Int(ABS_MT_SLOT))

  init(_ layout: TouchLayout) { slots = [Slot](repeating: Slot(), count: layout.slotCount) }

  var pointerPosition: RawPosition {
    get { RawPosition(pointer[Int(ABS_X)], pointer[Int(ABS_Y)]) }
    set {
      pointer[Int(ABS_X)] = newValue.x
      pointer[Int(ABS_Y)] = newValue.y
    }
  }

  /// Whether nothing is down: no contact, hovering or not, and no button.
  package var isIdle: Bool { occupied.isEmpty && buttons.isEmpty }

  /// Contacts of any sort, located or only counted.
  var contactCount: Int { max(occupied.count, buttons.fingerCount, buttons.contains(.touch) ? 1 : 0) }

  var oldestSlot: Int? { occupied.min { slots[$0].serial < slots[$1].serial } }

  /// The slots whose contacts are still there in `other`.
  func slots(continuingIn other: TouchState) -> SlotSet {
    var result = SlotSet()
    for slot in occupied.intersection(other.occupied) {
      result[slot] = slots[slot].serial == other.slots[slot].serial
    }
    return result
  }

  /// Whether the device's contacts, if it has any, are more than a hand hovering over it.
  func isTouched(_ layout: TouchLayout) -> Bool {
    !layout.needsTouchButton || buttons.contains(.touch)
      || Double(pointer[Int(ABS_PRESSURE)]) >= layout.touchPressure
  }

  /// The slots that touch the surface, as opposed to hovering over it.
  func touchingSlots(_ layout: TouchLayout) -> SlotSet {
    guard isTouched(layout) else { return SlotSet() }
    var result = occupied
    if layout.hasDistance {
      for slot in occupied where slots[slot][ABS_MT_DISTANCE] > 0 { result[slot] = false }
    }
    return result
  }

  /// Copies into this state's own storage. Plain assignment would share it, and allocate at the next write.
  mutating func assign(_ other: TouchState, _ layout: TouchLayout) {
    for slot in slots.indices { slots[slot] = other.slots[slot] }
    for axis in layout.pointerAxes { pointer[Int(axis)] = other.pointer[Int(axis)] }
    occupied = other.occupied
    buttons = other.buttons
  }

  /// Lifts the contacts in `slots`, and those that are only counted.
  mutating func lift(_ slots: SlotSet, _ layout: TouchLayout) {
    let kept = occupied.subtracting(slots)
    let touching = kept.intersection(touchingSlots(layout)).count
    if touching == 0 { liftAll() }
    occupied = kept
    if touching > 0, buttons.fingerCount > 0 { buttons.fingerCount = touching }
  }

  /// Lifts every contact, and leaves the physical buttons as they are.
  mutating func liftAll() {
    occupied = SlotSet()
    buttons.formIntersection(.physical)
    pointer[Int(ABS_PRESSURE)] = 0
    pointer[Int(ABS_TOOL_WIDTH)] = 0
  }
}
