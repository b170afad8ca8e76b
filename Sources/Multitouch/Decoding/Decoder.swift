import CEventCodes
import Gestures

/// Applies a device's evdev events to a `TouchState`, and says when a frame is complete.
package struct Decoder {
  /// What an event means for the frame that is being decoded.
  package enum Outcome {
    /// The frame is not complete yet.
    case partial
    /// A frame is complete.
    case frame
    /// The kernel dropped events (`SYN_DROPPED`). The state is unreliable until the device has been queried
    /// again.
    case eventsLost
  }

  /// The most `EV_MSC`, `EV_REL` and `EV_SW` events that are kept from one frame. Key events have room of
  /// their own.
  private static let extraLimit = 16

  package private(set) var state: TouchState
  /// The current frame's events that `state` does not hold, which are passed on unchanged: keys that are not
  /// buttons, timestamps, wheels and switches.
  package private(set) var extras: [InputEvent] = []
  /// The last value of `ABS_MT_SLOT`, which selects the slot that `ABS_MT_` events apply to.
  private var slot = 0
  private let layout: TouchLayout
  private var trackingIDs: [Int32]
  private var list: ContactList
  private var landings = 0
  private var isSkipping = false
  private var isFrameComplete = false

  package init(_ layout: TouchLayout) {
    self.layout = layout
    state = TouchState(layout)
    trackingIDs = [Int32](repeating: -1, count: layout.slotCount)
    list = ContactList(capacity: layout.slotCount)
    extras.reserveCapacity(Self.extraLimit + layout.keys.count)
  }

  /// Removes and decodes `events` up to the end of their first frame. Returns the outcome, and the time of
  /// the frame if it is complete.
  package mutating func consumeFrame(from events: inout UnsafeBufferPointer<InputEvent>) -> (
    Outcome, at: Instant
  ) {
    var rest = events[...]
    defer { events = UnsafeBufferPointer(rebasing: rest) }
    while let event = rest.popFirst() {
      let outcome = consume(event)
      if outcome != .partial { return (outcome, event.time) }
    }
    return (.partial, .zero)
  }

  @inline(__always)
  package mutating func consume(_ event: InputEvent) -> Outcome {
    if isFrameComplete, !extras.isEmpty { extras.removeAll(keepingCapacity: true) }
    isFrameComplete = event.isReport
    if isSkipping {
      isSkipping = !event.isReport
      return isSkipping ? .partial : .eventsLost
    }
    switch event.type {
    case EV_ABS: setAxis(event.code, to: event.value)
    case EV_KEY where layout.buttons[event.code]: state.buttons[event.code] = event.value != 0
    case EV_KEY where layout.keys.contains(event.code):
      // After lost events, one frame reports every key, so there is room for all of them. A dropped release
      // would leave its key down.
      if extras.count < Self.extraLimit + layout.keys.count { extras.append(event) }
    case EV_SYN: return synchronize(event.code)
    case EV_MSC, EV_REL, EV_SW:
      if extras.count < Self.extraLimit { extras.append(event) }
    default: break
    }
    return .partial
  }

  /// Applies one `EV_KEY` or `EV_ABS` event that was stored together with its slot.
  package mutating func apply(_ type: EventCode, _ code: EventCode, _ value: Int32, inSlot slot: Int) {
    self.slot = slot
    if type == EV_KEY { state.buttons[code] = value != 0 } else { setAxis(code, to: value) }
  }

  package func isPressed(_ button: EventCode) -> Bool { state.buttons[button] }

  /// Returns the last value of an absolute axis. `slot` matters only for an `ABS_MT_` axis.
  package func value(of axis: EventCode, inSlot slot: Int) -> Int32 {
    if axis < ABS_MT_SLOT { return state.pointer[Int(axis)] }
    return axis == ABS_MT_TRACKING_ID ? trackingIDs[slot] : state.slots[slot][axis]
  }

  private mutating func synchronize(_ code: EventCode) -> Outcome {
    switch code {
    case SYN_REPORT:
      if layout.reporting == .lists { list.commit(to: &state, landings: &landings) }
      return .frame
    case SYN_MT_REPORT: list.closeContact()
    case SYN_DROPPED: isSkipping = true
    default: break
    }
    return .partial
  }

  @inline(__always)
  private mutating func setAxis(_ code: EventCode, to value: Int32) {
    if code < ABS_MT_SLOT {
      state.pointer[Int(code)] = value
      return
    }
    if code == ABS_MT_SLOT {
      slot = Int(value)
      return
    }
    guard EventCodes.contactAxes.contains(code) else { return }
    if layout.reporting == .lists { return list.set(code, to: value) }
    guard slot >= 0, slot < layout.slotCount else { return }
    guard code == ABS_MT_TRACKING_ID else {
      state.slots[slot][code] = value
      return
    }
    if value >= 0, value != trackingIDs[slot] {
      landings += 1
      state.slots[slot].serial = landings
    }
    trackingIDs[slot] = value
    state.occupied[slot] = value >= 0
  }
}
