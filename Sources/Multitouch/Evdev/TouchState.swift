import CEventCodes

/// A position in device units.
typealias RawPosition = SIMD2<Int32>

/// The values of the `ABS_MT_` axes in one multitouch slot. As in the kernel, the axes keep their values
/// after the slot's contact lifts.
struct Slot: Sendable {
  /// A number that identifies the slot's contact. It rises with each new contact on the device, so it also
  /// orders contacts by age, which tracking IDs cannot do because they wrap.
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

/// The slots, buttons and axes of a touch device, as a reader of its events knows them after a frame.
package struct TouchState: Sendable {
  var slots: [Slot]
  /// The slots that have a contact.
  var occupied = SlotSet()
  var buttons = ButtonSet()
  /// The values of the axes that belong to no slot, such as `ABS_X`, indexed by code.
  var pointer = [Int32](repeating: 0, count: Int(ABS_MT_SLOT))

  init(_ layout: TouchLayout) { slots = [Slot](repeating: Slot(), count: layout.slotCount) }

  var pointerPosition: RawPosition {
    get { RawPosition(pointer[Int(ABS_X)], pointer[Int(ABS_Y)]) }
    set {
      pointer[Int(ABS_X)] = newValue.x
      pointer[Int(ABS_Y)] = newValue.y
    }
  }

  /// Whether the device has no contact, not even a hovering one, and no pressed button.
  package var isIdle: Bool { occupied.isEmpty && buttons.isEmpty }

  /// The number of contacts, including those that the device counts but has no slot for.
  package var contactCount: Int { max(occupied.count, buttons.fingerCount, buttons.contains(.touch) ? 1 : 0) }

  /// The number of contacts that the device flags as palms.
  package var palmCount: Int { occupied.count { slots[$0][ABS_MT_TOOL_TYPE] == MT_TOOL_PALM } }

  var oldestSlot: Int? { occupied.min { slots[$0].serial < slots[$1].serial } }

  /// Returns the slots that hold the same contact in this state and in `other`.
  func slots(continuingIn other: TouchState) -> SlotSet {
    var result = SlotSet()
    for slot in occupied.intersection(other.occupied) {
      result[slot] = slots[slot].serial == other.slots[slot].serial
    }
    return result
  }

  /// Returns whether the device's contacts, if it has any, touch the surface instead of hovering over it.
  func isTouched(_ layout: TouchLayout) -> Bool {
    !layout.needsTouchButton || buttons.contains(.touch)
      || Double(pointer[Int(ABS_PRESSURE)]) >= layout.touchPressure
  }

  /// Returns the slots whose contacts touch the surface instead of hovering over it.
  func touchingSlots(_ layout: TouchLayout) -> SlotSet {
    guard isTouched(layout) else { return SlotSet() }
    var result = occupied
    if layout.hasDistance {
      for slot in occupied where slots[slot][ABS_MT_DISTANCE] > 0 { result[slot] = false }
    }
    return result
  }

  /// Copies `other` into this state's own arrays. Plain assignment would share the arrays, and the next write
  /// would allocate.
  mutating func assign(_ other: TouchState, _ layout: TouchLayout) {
    for slot in slots.indices { slots[slot] = other.slots[slot] }
    for axis in layout.pointerAxes { pointer[Int(axis)] = other.pointer[Int(axis)] }
    occupied = other.occupied
    buttons = other.buttons
  }

  /// Copies only the contacts that are down, the buttons and the pointer's position, which is cheaper than `assign`.
  mutating func assignContacts(of other: TouchState) {
    for slot in other.occupied { slots[slot] = other.slots[slot] }
    pointerPosition = other.pointerPosition
    occupied = other.occupied
    buttons = other.buttons
  }

  /// Lifts the contacts in `slots`, and the contacts that the device counts but has no slot for.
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
