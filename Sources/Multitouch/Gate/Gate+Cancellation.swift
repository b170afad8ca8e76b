import CEventCodes
import Gestures

// This file takes contacts back from the desktop. Evdev has no event for that, and a contact that simply lifts soon
// after landing is a tap. So a cancelled contact stays on the clone, frozen, until the desktop can no longer take it
// for one.
extension Gate {
  /// How long a stroke on a screen rests before it lifts, so that nothing is flung. GTK looks back 150 ms.
  private static let brakingTime = Duration.milliseconds(160)
  /// Millimetres that take a touch out of the button that it began in: the usual size of a touch target.
  private static let strokeDistance = 9.0
  /// The number of fingers at which libinput gives up on a tap at once.
  private static let crowd = 4
  /// Millimetres that libinput lets a tapping finger move.
  private static let tapDistance = 1.3
  /// How long GTK waits before a still touch is a long press.
  private static let longPressTime = Duration.milliseconds(500)

  /// Whether the cancelled contacts could click if they were lifted before their time. `cancelTap` cannot help beside
  /// a thumb, which libinput leaves out of a tap, since it may also ignore every contact that lands as the fifth.
  package var couldCancelledContactsClick: Bool {
    cancelled != nil && layout.kind == .touchpad && (latest.contactCount > Self.crowd || !bystanders.isEmpty)
  }

  /// When the lift of a pad's contacts can no longer be a tap.
  var padLiftTime: Instant { encoder.lastLanding + Pacer.lingerTime }

  /// Takes back from the desktop every contact that is not in `spared`, and drops the frames that wait.
  ///
  /// Some desktops take a screen's cancelled touch for a click, and some keep it down. For those, `asStrokes` moves
  /// each contact out of its button, in the way that `device` has it going, and then simply lifts it.
  package mutating func cancelContacts(
    of device: TouchState, sparing spared: TouchState, asStrokes: Bool, at time: Instant
  ) {
    encodeUnwrittenMotion()
    let spared = encoder.shown.slots(continuingIn: spared)
    if asStrokes {
      latest.assign(encoder.shown, layout)
      for slot in latest.occupied.subtracting(spared) {
        makeStroke(in: slot, towards: device.slots[slot].position)
      }
      if let oldest = latest.oldestSlot { latest.pointerPosition = latest.slots[oldest].position }
      encoder.encode(latest, at: time)
    }
    cancel(allBut: spared, isBraking: asStrokes, at: time)
  }

  /// Cancels a screen's fingers that have landed but done nothing yet, before they become a long press. They land
  /// again with the held frames if no gesture takes them.
  package mutating func withdrawStillFingers(at time: Instant) {
    let fingers = encoder.shown.occupied.subtracting(bystanders)
    guard layout.reporting == .slots, queue.hasHeld, time < encoder.lastLanding + Self.longPressTime,
      fingers.allSatisfy({ travel(in: $0) <= Self.tapDistance })
    else { return }
    scratch.assign(encoder.shown, layout)
    for slot in fingers { scratch.slots[slot][ABS_MT_TOOL_TYPE] = MT_TOOL_PALM }
    encoder.encode(scratch, at: time)
    scratch.lift(fingers, layout)
    encoder.encode(scratch, at: time)
  }

  /// Leaves the clone with nothing down, at once and without a click.
  package mutating func close(at time: Instant) {
    encodeUnwrittenMotion()
    cancel(allBut: SlotSet(), isBraking: false, at: time)
    liftCancelledContacts(isUrgent: true, at: time)
    latest.liftAll()
    latest.buttons = []
    encoder.encode(latest, at: time)
  }

  /// Lifts the cancelled contacts if their time is up, or if `device` needs the clone for anything but motion.
  mutating func liftCancelledContacts(for device: TouchState, at time: Instant) {
    guard let cancelled else { return }
    let spared = latest.occupied.subtracting(cancelled.slots)
    let isUndisturbed =
      device.occupied == spared && spared.subtracting(latest.slots(continuingIn: device)).isEmpty
      && device.contactCount == spared.count && (spared.isEmpty || device.buttons.isDisjoint(with: .left))
    // Four fingers that are handed back beside a thumb lose the start of their swipe, which is better than a click.
    let mayWait =
      couldCancelledContactsClick && device.contactCount > Self.crowd
      && device.buttons.isDisjoint(with: .left)
    liftCancelledContacts(isUrgent: !isUndisturbed && !mayWait, at: time)
  }

  /// Shows a frame's physical buttons and extras, while the cancelled contacts keep all others frozen.
  mutating func passButtons(of device: TouchState, extras: [InputEvent], at time: Instant) {
    latest.buttons = latest.buttons.subtracting(.physical).union(device.buttons.intersection(.physical))
    encoder.encode(latest, at: time)
    encoder.encode(extras: extras, at: time)
  }

  /// Lifts the newest contact and lands it again, which restarts libinput's time for a tap. A contact that has moved
  /// too far for a tap is left alone.
  mutating func restartTap(at time: Instant) {
    let shown = encoder.shown.occupied
    let newest = shown.max { encoder.shown.slots[$0].serial < encoder.shown.slots[$1].serial }
    guard newest.map({ travel(in: $0) }) ?? 0 <= Self.tapDistance else { return }
    scratch.assign(encoder.shown, layout)
    let count = scratch.contactCount
    if count == 1 { scratch.liftAll() }
    if let newest, count == shown.count { scratch.occupied[newest] = false }
    if scratch.buttons.fingerCount > 0 { scratch.buttons.fingerCount = count - 1 }
    unwritten.assign(encoder.shown, layout)
    encoder.encode(scratch, at: time)
    encoder.encode(unwritten, at: time)
  }

  /// Millimetres that the desktop has seen the contact in a slot move since it landed.
  private func travel(in slot: Int) -> Double {
    geometry.distance(from: encoder.landings[slot], to: encoder.shown.slots[slot].position)
  }

  private mutating func makeStroke(in slot: Int, towards goal: RawPosition) {
    let landing = geometry.position(of: encoder.landings[slot])
    guard (geometry.position(of: latest.slots[slot].position) - landing).length < Self.strokeDistance else {
      return
    }
    func end(along way: Vector) -> Vector { landing + way * (Self.strokeDistance / way.length) }
    var place = end(along: geometry.position(of: goal) - landing)
    // A contact that has not moved, or whose stroke would leave the screen, goes towards the middle.
    if !(geometry.surface.depth(of: place) >= 0) {
      place = end(along: (landing.y < geometry.surface.height / 2 ? Direction.down : .up).unit)
    }
    latest.slots[slot].position = geometry.rawPosition(of: place) ?? goal
  }

  private mutating func cancel(allBut spared: SlotSet, isBraking: Bool, at time: Instant) {
    queue.removeAll()
    pacer = Pacer(lastFrame: time)
    latest.assign(encoder.shown, layout)
    guard latest.contactCount > spared.count else { return }
    let slots = latest.occupied.subtracting(spared)
    if !isBraking, flagsPalms(sparing: spared) {
      for slot in slots { latest.slots[slot][ABS_MT_TOOL_TYPE] = MT_TOOL_PALM }
    }
    encoder.encode(latest, at: time)
    let due = layout.kind == .touchpad ? padLiftTime : isBraking ? time + Self.brakingTime : time
    cancelled = (slots, due)
    liftCancelledContacts(isUrgent: false, at: time)
  }

  /// Whether to flag the cancelled contacts as palms, which cancels a touch on screens and internal pads. On a pad,
  /// every finger must get the flag. One that has no slot, or is spared, would be left as a tap of its own.
  private func flagsPalms(sparing spared: SlotSet) -> Bool {
    layout.reporting == .slots
      && (layout.kind == .touchscreen || layout.slotCount >= Self.crowd && spared.isEmpty)
  }

  private mutating func liftCancelledContacts(isUrgent: Bool, at time: Instant) {
    guard let (slots, due) = cancelled, time >= due || isUrgent else { return }
    // After a stall, one read can hold a whole drag, whose landing and lift then go out in one write.
    let isEarly = time < due || encoder.isLandingUnwritten
    let spared = latest.occupied.subtracting(slots)
    if isEarly, layout.kind == .touchpad { cancelTap(at: time) }
    latest.lift(latest.occupied.subtracting(spared), layout)
    encoder.encode(latest, at: time)
    cancelled = nil
  }

  /// Ends the desktop's wait for a tap by adding contacts until there are too many for one.
  private mutating func cancelTap(at time: Instant) {
    // The topmost contact is the one that libinput is least likely to discount as a thumb.
    if let model = latest.occupied.min(by: { latest.slots[$0].position.y < latest.slots[$1].position.y }) {
      for slot in latest.slots.indices where !latest.occupied[slot] && latest.occupied.count < Self.crowd {
        latest.slots[slot] = latest.slots[model]
        latest.occupied[slot] = true
      }
    }
    latest.buttons.fingerCount = max(Self.crowd, latest.contactCount)
    encoder.encode(latest, at: time)
  }
}
