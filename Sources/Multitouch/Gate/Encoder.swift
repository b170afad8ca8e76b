import CEventCodes
import Gestures

/// Writes the events that take the clone from the state that it shows to a wanted one. For any two states, the events
/// follow the kernel's multitouch protocol.
struct Encoder {
  /// The number of events for which the buffers have room, so that they need not grow: sixteen full frames of five
  /// fingers.
  private static let usualOutput = 1024

  /// The state of the clone, as the programs that read it know it.
  private(set) var shown: TouchState
  /// When the clone last gained a finger, which restarts libinput's tap timer.
  private(set) var lastLanding = Instant.zero
  /// Whether that landing is still among the events that have not been taken.
  private(set) var isLandingUnwritten = false
  /// Whether that landing has been taken, and the time of its write is not known yet.
  private var isLandingBeingWritten = false
  /// Where the contact in each slot landed.
  private(set) var landings: [RawPosition]
  /// The last `ABS_MT_SLOT` written to the clone.
  private var currentSlot = -1
  private var output: [InputEvent] = []
  /// The events that `takeOutput` returned last. The two buffers swap, so that taking the output copies and allocates
  /// nothing.
  private var taken: [InputEvent] = []
  private let layout: TouchLayout
  private var nextID: Int32 = 0
  private var ids: [Int32]
  private var stamp = InputEvent.report(at: .zero)

  init(_ layout: TouchLayout) {
    self.layout = layout
    shown = TouchState(layout)
    ids = [Int32](repeating: -1, count: layout.slotCount)
    landings = [RawPosition](repeating: .zero, count: layout.slotCount)
    output.reserveCapacity(Self.usualOutput)
    taken.reserveCapacity(Self.usualOutput)
  }

  mutating func takeOutput() -> [InputEvent]? {
    guard !output.isEmpty else { return nil }
    taken.removeAll(keepingCapacity: true)
    swap(&output, &taken)
    if isLandingUnwritten { (isLandingUnwritten, isLandingBeingWritten) = (false, true) }
    return taken
  }

  /// Dates the last landing by its write, since before Linux 6.5 libinput's tap timer starts only then. Returns
  /// whether the write had a landing.
  mutating func noteWrite(at time: Instant) -> Bool {
    guard isLandingBeingWritten else { return false }
    lastLanding = max(lastLanding, time)
    isLandingBeingWritten = false
    return true
  }

  /// Appends a frame of the events that are no touch data, such as keys and wheels. Returns whether there were any.
  @discardableResult
  mutating func encode(extras: [InputEvent], at time: Instant) -> Bool {
    guard extras.contains(where: { !$0.isTimestamp }) else { return false }
    stamp = .report(at: time)
    for extra in extras where !extra.isTimestamp { append(extra.type, extra.code, extra.value) }
    output.append(stamp)
    return true
  }

  /// Appends a frame, unless nothing changes. `timestamp` is the device's own `MSC_TIMESTAMP` for it.
  mutating func encode(_ wanted: TouchState, at time: Instant, timestamp: InputEvent? = nil) {
    stamp = .report(at: time)
    let kept = shown.slots(continuingIn: wanted)
    let replaced = shown.occupied.intersection(wanted.occupied).subtracting(kept)
    if !replaced.isEmpty {
      // libinput misses the end of a contact if the next contact in its slot begins in the same frame.
      for slot in replaced { lift(slot) }
      output.append(stamp)
    }
    let start = output.count
    let (oldCount, wasTouching) = (shown.contactCount, shown.isTouched(layout))
    for slot in shown.occupied.union(wanted.occupied) {
      encode(wanted.slots[slot], in: slot, isDown: wanted.occupied[slot])
    }
    if wanted.buttons != shown.buttons { encode(wanted.buttons) }
    for axis in layout.pointerAxes where wanted.pointer[Int(axis)] != shown.pointer[Int(axis)] {
      // While the clone has no contact, `ABS_X` and `ABS_Y` could only give away the position of a hidden finger.
      guard axis > ABS_Y || oldCount > 0 || wanted.contactCount > 0 else { continue }
      shown.pointer[Int(axis)] = wanted.pointer[Int(axis)]
      append(EV_ABS, axis, wanted.pointer[Int(axis)])
    }
    if let timestamp { append(timestamp.type, timestamp.code, timestamp.value) }
    if output.count > start { output.append(stamp) }
    if kept != wanted.occupied || shown.contactCount > oldCount || !wasTouching {
      (lastLanding, isLandingUnwritten) = (time, true)
    }
  }

  private mutating func encode(_ contact: Slot, in slot: Int, isDown: Bool) {
    let old = shown.slots[slot]
    let isLanding = !shown.occupied[slot]
    if isLanding {
      // libinput samples the tool type when the tracking id arrives, so a stale palm flag must go first.
      let tool = contact[ABS_MT_TOOL_TYPE]
      if tool != old[ABS_MT_TOOL_TYPE], layout.contactAxes.contains(ABS_MT_TOOL_TYPE) {
        append(ABS_MT_TOOL_TYPE, tool, in: slot)
      }
      repeat { nextID = (nextID + 1) & 0xffff } while ids.contains(nextID)
      ids[slot] = nextID
      landings[slot] = contact.position
      append(ABS_MT_TRACKING_ID, nextID, in: slot)
    }
    for axis in layout.contactAxes {
      let isChanged = contact[axis] != old[axis]
      let isPosition = axis == ABS_MT_POSITION_X || axis == ABS_MT_POSITION_Y
      if isLanding ? isPosition || isChanged && axis != ABS_MT_TOOL_TYPE : isChanged {
        append(axis, contact[axis], in: slot)
      }
    }
    shown.slots[slot] = contact
    shown.occupied[slot] = true
    if !isDown { lift(slot) }
  }

  private mutating func lift(_ slot: Int) {
    append(ABS_MT_TRACKING_ID, -1, in: slot)
    shown.occupied[slot] = false
    ids[slot] = -1
  }

  private mutating func encode(_ buttons: ButtonSet) {
    var wanted = buttons
    wanted.fingerCount = buttons.fingerCount
    wanted.formIntersection(layout.buttons)
    // Releases go first, so that two finger counts are never down at once.
    append(shown.buttons.subtracting(wanted), value: 0)
    append(wanted.subtracting(shown.buttons), value: 1)
    shown.buttons = wanted
  }

  private mutating func append(_ buttons: ButtonSet, value: Int32) {
    var remaining = buttons
    while let code = remaining.lowestCode {
      append(EV_KEY, code, value)
      remaining[code] = false
    }
  }

  private mutating func append(_ axis: EventCode, _ value: Int32, in slot: Int) {
    if slot != currentSlot { append(EV_ABS, ABS_MT_SLOT, Int32(slot)) }
    currentSlot = slot
    append(EV_ABS, axis, value)
  }

  private mutating func append(_ type: EventCode, _ code: EventCode, _ value: Int32) {
    var event = stamp
    event.rawType = UInt16(truncatingIfNeeded: type)
    event.rawCode = UInt16(truncatingIfNeeded: code)
    event.value = value
    output.append(event)
  }
}
