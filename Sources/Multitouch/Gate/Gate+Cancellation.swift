import Gestures

// Evdev has no cancel, and a contact that simply lifts soon after landing is a tap. A cancelled contact
// therefore stays on the clone, frozen, until the desktop can no longer take it for one.
extension Gate {
  /// libinput's time for a tap, which each landing restarts.
  static let tapTime = Duration.milliseconds(180)
  /// `tapTime`, and 40 ms for a desktop that reads late.
  static let lingerTime = Duration.milliseconds(220)
  /// How long a stroke on a screen rests before it lifts, so that nothing is flung. GTK looks back 150 ms.
  private static let brakingTime = Duration.milliseconds(160)
  /// Millimetres that take a touch out of the button that it began in: the usual size of a touch target.
  private static let strokeDistance = 9.0
  /// The number of fingers at which libinput gives up on a tap at once.
  private static let crowd = 4

  /// The contacts of `device` that the desktop has seen land.
  func shownSlots(of device: TouchState) -> SlotSet { encoder.shown.slots(continuingIn: device) }

  /// Takes back from the desktop every contact that is not in `spared`.
  ///
  /// Some desktops take a screen's cancelled touch for a click, and some keep it down. So the contacts of a gesture
  /// that `moves` become strokes there, in the way that `device` has them going, and then simply lift.
  package mutating func cancelContacts(
    of device: TouchState, sparing spared: TouchState, moves: Bool, at time: Instant
  ) {
    let spared = shownSlots(of: spared)
    let makesStrokes = moves && layout.kind == .touchscreen
    if makesStrokes {
      wanted.assign(encoder.shown, layout)
      for slot in wanted.occupied.subtracting(spared) {
        makeStroke(in: slot, towards: device.slots[slot].position)
      }
      if let oldest = wanted.oldestSlot { wanted.pointerPosition = wanted.slots[oldest].position }
      encoder.encode(wanted, at: time)
    }
    cancel(allBut: spared, isBraking: makesStrokes, at: time)
  }

  /// Leaves the clone with nothing down, at once and without a click.
  package mutating func close(at time: Instant) {
    cancel(allBut: SlotSet(), isBraking: false, at: time)
    liftCancelledContacts(isUrgent: true, at: time)
    wanted.liftAll()
    wanted.buttons = []
    encoder.encode(wanted, at: time)
    state = .forwarding(hasSkippedMotion: false)
  }

  /// Lifts them if their time is up, or if `device` needs the clone for anything but motion.
  mutating func liftCancelledContacts(for device: TouchState, at time: Instant) {
    guard case .cancelling(let cancelled, _) = state else { return }
    let spared = wanted.occupied.subtracting(cancelled)
    let isUndisturbed =
      device.occupied == spared && spared.subtracting(wanted.slots(continuingIn: device)).isEmpty
      && device.contactCount == spared.count && (spared.isEmpty || device.buttons.isDisjoint(with: .left))
    liftCancelledContacts(isUrgent: !isUndisturbed, at: time)
  }

  private mutating func makeStroke(in slot: Int, towards goal: RawPosition) {
    let landing = geometry.position(of: encoder.landings[slot])
    guard (geometry.position(of: wanted.slots[slot].position) - landing).length < Self.strokeDistance else {
      return
    }
    func end(along way: Vector) -> Vector { landing + way * (Self.strokeDistance / way.length) }
    var place = end(along: geometry.position(of: goal) - landing)
    // With no way to go, or no room, it goes towards the middle.
    if !(geometry.surface.depth(of: place) >= 0) {
      place = end(along: (landing.y < geometry.surface.height / 2 ? Direction.down : .up).unit)
    }
    wanted.slots[slot].position = geometry.rawPosition(of: place) ?? goal
  }

  private mutating func cancel(allBut spared: SlotSet, isBraking: Bool, at time: Instant) {
    backlog.clear()
    (isFull, withheldCount) = (false, nil)
    wanted.assign(encoder.shown, layout)
    state = .holding(landingsSince: nil)
    guard wanted.contactCount > spared.count else { return }
    let cancelled = wanted.occupied.subtracting(spared)
    if !isBraking, flagsPalms(sparing: spared) {
      for slot in cancelled { wanted.slots[slot][Absolute.toolType] = ToolType.palm }
    }
    encoder.encode(wanted, at: time)
    let due =
      layout.kind == .touchpad
      ? encoder.lastLanding + Self.lingerTime : isBraking ? time + Self.brakingTime : time
    state = .cancelling(cancelled, liftAt: due)
    liftCancelledContacts(isUrgent: false, at: time)
  }

  /// A palm flag cancels a touch on screens and internal pads. On a pad, a finger that gets none, having no slot or
  /// being spared, would be left as a tap of its own.
  private func flagsPalms(sparing spared: SlotSet) -> Bool {
    layout.reporting == .slots
      && (layout.kind == .touchscreen || layout.slotCount >= Self.crowd && spared.isEmpty)
  }

  private mutating func liftCancelledContacts(isUrgent: Bool, at time: Instant) {
    guard case .cancelling(let cancelled, let due) = state, time >= due || isUrgent else { return }
    let spared = wanted.occupied.subtracting(cancelled)
    if time < due, layout.kind == .touchpad { cancelTap(at: time) }
    let touching = spared.intersection(wanted.touchingSlots(layout)).count
    if touching == 0 { wanted.liftAll() }
    wanted.occupied = spared
    if touching > 0, wanted.buttons.fingerCount > 0 { wanted.buttons.fingerCount = touching }
    encoder.encode(wanted, at: time)
    state = .holding(landingsSince: nil)
  }

  /// Ends the desktop's wait for a tap by adding contacts until there are too many for one.
  private mutating func cancelTap(at time: Instant) {
    // The topmost contact is the one that libinput is least likely to discount as a thumb.
    if let model = wanted.occupied.min(by: { wanted.slots[$0].position.y < wanted.slots[$1].position.y }) {
      for slot in wanted.slots.indices where !wanted.occupied[slot] && wanted.occupied.count < Self.crowd {
        wanted.slots[slot] = wanted.slots[model]
        wanted.occupied[slot] = true
      }
    }
    wanted.buttons.fingerCount = max(Self.crowd, wanted.contactCount)
    encoder.encode(wanted, at: time)
  }
}
