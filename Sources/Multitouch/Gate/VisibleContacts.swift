import Gestures

/// A device's state without the contacts that the hand model hides: what the gate may show the desktop.
package struct VisibleContacts {
  /// The steps in which a contact makes up the travel that was hidden. They keep 40 mm below libinput's jump.
  private static let hiddenSteps = 6

  private let layout: TouchLayout
  private let geometry: Geometry
  package private(set) var state: TouchState
  /// Whether `state` is in use. It is not kept up to date while every contact of the device is a visible finger.
  package private(set) var isFiltering = false
  /// The contacts that came out of hiding in the last update. `state` has them where they set off.
  private var released = SlotSet()
  /// How many steps those contacts still have to take to their true positions.
  private var stepsLeft = 0
  /// The visible contacts that are no fingers.
  package private(set) var bystanders = SlotSet()
  /// Whether the clickpad's press was made by hidden fingers alone, and so is hidden until its release.
  private var isPressHidden = false

  package init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    self.geometry = geometry
    state = TouchState(layout)
  }

  package var isEmpty: Bool { state.isIdle }

  package mutating func update(with device: TouchState, _ hand: Hand) {
    guard !(isFiltering && isEmpty && hand.hidesAll && device.buttons.isDisjoint(with: .physical)) else {
      isPressHidden = false
      return remember(device)
    }
    if !isFiltering { state.assign(device, layout) }
    let known = state.slots(continuingIn: device)
    let wasPressed = state.buttons.contains(.left)
    let isHiding = hand.counted.hidden > 0 || hand.tracks.contains { $0.role.isHidden }
    var visible = SlotSet()
    released = SlotSet()
    bystanders = SlotSet()
    for slot in device.occupied {
      switch hand.visibility(ofContact: layout.reporting == .onePosition ? 0 : device.slots[slot].serial) {
      case .finger: visible[slot] = true
      case .bystander: (visible[slot], bystanders[slot]) = (true, true)
      case .released: (visible[slot], released[slot]) = (true, true)
      case .hidden: break
      // The hand model does not see a contact that the firmware calls a palm, or one that hovers. A gesture's finger
      // may hover as it lifts, and must stay hidden then.
      case nil:
        visible[slot] = known[slot] || !isHiding && state.slots[slot].serial != device.slots[slot].serial
      }
    }
    let isWhole = visible == device.occupied && !isHiding
    if isWhole || !visible.isEmpty {
      state.assign(device, layout)
    } else {
      remember(device)
      state.buttons = device.buttons
    }
    if !isWhole { keep(only: visible, of: device, counted: hand.counted.unlocated - hand.counted.hidden) }
    placeReleasedContacts(by: hand)
    let isPressed = device.buttons.contains(.left) && layout.isClickpad
    isPressHidden = isPressed && (isPressHidden || !wasPressed && !isWhole && visible.isEmpty)
    if isPressHidden { state.buttons.remove(.left) }
    isFiltering = !isWhole || isPressHidden || !released.isEmpty || !bystanders.isEmpty
  }

  /// Whether three fingers have just come out of hiding on a pad that cannot locate them all. On some such pads,
  /// libinput ignores their movement when it judges a tap, and only a fourth finger rules one out.
  package var mayLandAsTap: Bool {
    !released.isEmpty && layout.kind == .touchpad && layout.slotCount < 3 && layout.countedFingers > 3
      && state.buttons.fingerCount == 3 && state.buttons.isDisjoint(with: .left)
  }

  package mutating func setFingerCount(_ count: Int) { state.buttons.fingerCount = count }

  /// Moves the contacts that came out of hiding one step towards their true positions. Returns false once they are
  /// there. The desktop must see this travel, or it would take their lift for a tap.
  package mutating func stepReleasedContacts(towards device: TouchState) -> Bool {
    guard stepsLeft > 0 else { return false }
    for slot in released {
      let start = SIMD2<Double>(state.slots[slot].position)
      let rest = SIMD2<Double>(device.slots[slot].position) - start
      state.slots[slot].position = RawPosition(start + rest / Double(stepsLeft))
    }
    stepsLeft -= 1
    return true
  }

  /// Records hidden contacts, so that none is later mistaken for a new touch in its slot.
  private mutating func remember(_ device: TouchState) {
    for slot in device.occupied.subtracting(state.occupied) {
      state.slots[slot].serial = device.slots[slot].serial
    }
  }

  private mutating func keep(only visible: SlotSet, of device: TouchState, counted: Int) {
    let touching = visible.intersection(device.touchingSlots(layout)).count
    if touching == 0 { state.liftAll() }
    state.occupied = visible
    if let oldest = state.oldestSlot { state.pointerPosition = state.slots[oldest].position }
    if touching > 0, device.buttons.fingerCount > 0 { state.buttons.fingerCount = touching + counted }
  }

  private mutating func placeReleasedContacts(by hand: Hand) {
    stepsLeft = released.isEmpty || layout.reporting != .slots ? 0 : Self.hiddenSteps
    for slot in released where layout.reporting == .slots {
      guard case .released(let origin) = hand.visibility(ofContact: state.slots[slot].serial),
        let position = geometry.rawPosition(of: origin)
      else { continue }
      state.slots[slot].position = position
    }
  }
}
