import CEventCodes
import Engine
import Gestures
import Multitouch

/// Reads one device's raw events, and records in a `TouchHistory` the part of each touch in which three or
/// more fingers are down, with a short lead-in and lead-out.
///
/// The last second of the current touch is kept in a ring buffer, in case a third finger lands. Events that
/// leave the ring buffer before then are erased.
package struct TouchRecorder {
  /// The microseconds that are recorded before the third finger lands, which cover fingers that are put down
  /// one by one.
  private static let leadIn: Int32 = 1_000_000
  /// The microseconds that are recorded after fewer than three fingers are left, which cover a briefly lost
  /// finger and an uneven lift.
  private static let leadOut: Int32 = 500_000
  /// The most microseconds by which a recording's first frame is dated before its lead-in. Contacts that
  /// landed earlier need only look old to the recognizers, so their true age is not kept.
  private static let greatestAge: Int32 = 3_000_000
  /// The number of events in the ring buffer, which is a second of two fingers at 240 Hz. It must be a power
  /// of two.
  private static let ringSize = 4096

  private let device: DeviceDescription
  private let layout: TouchLayout
  private var ring = [PackedEvent](repeating: .blank, count: ringSize)
  /// `entered` and `left` count the events that have entered and left the ring buffer.
  private var entered = 0
  private var left = 0
  /// The state of the device after the last event that left the ring buffer, and after the last that entered it.
  private var decoder: Decoder
  private var newestDecoder: Decoder
  private var slot = 0
  private var isFrameOpen = false
  /// The markers of three frames: the first of the current touch, the last that had three fingers, and the
  /// newest.
  private var first: PackedEvent?
  private var lastOfThree = PackedEvent.blank
  private var newest = PackedEvent.blank
  private var current: (touch: RecordedTouch, number: Int)?

  package init(_ traits: DeviceTraits) {
    device = traits.description
    layout = traits.layout
    decoder = Decoder(layout)
    newestDecoder = Decoder(layout)
  }

  package mutating func add(_ events: UnsafeBufferPointer<InputEvent>, to history: TouchHistory) {
    let isAdmitted = history.admits(layout.kind)
    if let (touch, number) = current, !isAdmitted || touch.number != number { current = nil }
    for event in events {
      if !isFrameOpen {
        isFrameOpen = true
        newest = .frame(at: event.time)
        push(newest)
      }
      switch event.type {
      case EV_ABS where event.code == ABS_MT_SLOT: slot = Int(event.value)
      case EV_ABS where event.code < ABS_MT_SLOT: keep(event)
      case EV_ABS where EventCodes.contactAxes.contains(event.code):
        if slot >= 0, slot < layout.slotCount { keep(event) }
      case EV_KEY where EventCodes.buttons.contains(event.code): keep(event)
      case EV_SYN where event.code == SYN_REPORT: closeFrame(isAdmitted ? history : nil)
      default: break
      }
    }
  }

  /// Discards the lead-in and ends the current recording, because the screen was locked or another user took
  /// over.
  package mutating func cut() {
    current = nil
    while left < entered { retireFrame() }
  }

  private mutating func keep(_ event: InputEvent) {
    newestDecoder.apply(event.type, event.code, event.value, inSlot: slot)
    push(PackedEvent(type: event.type, slot: slot, code: event.code, value: event.value))
  }

  private mutating func push(_ change: PackedEvent) {
    if entered &- left == Self.ringSize { retireFrame() }
    ring[entered & (Self.ringSize - 1)] = change
    entered &+= 1
  }

  private mutating func closeFrame(_ history: TouchHistory?) {
    isFrameOpen = false
    let isOver = newestDecoder.state.contactCount == 0
    if first == nil { first = newest }
    if newestDecoder.state.contactCount - newestDecoder.state.palmCount >= 3 {
      lastOfThree = newest
      if current == nil, let history { begin(in: history) }
    } else if current != nil, newest.microseconds(since: lastOfThree) > Self.leadOut {
      current = nil
    }
    if current != nil || isOver || history == nil {
      while left < entered { retireFrame() }
    } else {
      trimLeadIn()
    }
    if isOver {
      first = nil
      current = nil
    }
  }

  private mutating func trimLeadIn() {
    while left < entered, !oldest.isFrame || !(0...Self.leadIn).contains(newest.microseconds(since: oldest)) {
      retireFrame()
    }
  }

  private var oldest: PackedEvent { ring[left & (Self.ringSize - 1)] }

  /// Starts a recording with the contacts that were down at the start of the lead-in, as if they had rested
  /// there since they landed.
  private mutating func begin(in history: TouchHistory) {
    trimLeadIn()
    let start = left < entered ? oldest : newest
    let age = min(max(start.microseconds(since: first ?? start), 0), Self.greatestAge)
    if age == 0 { retireFrame() }
    let (touch, number) = history.begin(on: device)
    touch.append(.frame(at: Instant(microseconds: Int64(start.value) - Int64(age))))
    // The kernel sends only changes, so the first frame must hold every value. Empty slots are left out,
    // because they still hold the positions at which earlier fingers lifted.
    for slot in 0..<layout.slotCount where isDown(slot) {
      append(ABS_MT_TRACKING_ID, inSlot: slot, to: touch)
      for axis in layout.contactAxes where device.axes[axis] != nil { append(axis, inSlot: slot, to: touch) }
    }
    for button in EventCodes.buttons where decoder.isPressed(button) {
      touch.append(PackedEvent(type: EV_KEY, code: button, value: 1))
    }
    for axis in layout.pointerAxes { append(axis, inSlot: 0, to: touch) }
    current = (touch, number)
  }

  /// Moves the oldest frame out of the ring buffer, and into the current recording if there is one.
  private mutating func retireFrame() {
    var landed: UInt64 = 0
    while left < entered {
      let change = oldest
      ring[left & (Self.ringSize - 1)] = .blank
      left &+= 1
      if let touch = current?.touch {
        let slot = Int(change.slot)
        if !change.isOfContact || isDown(slot) {
          touch.append(change)
        } else if change.code == ABS_MT_TRACKING_ID, change.value >= 0 {
          touch.append(change)
          landed |= 1 &<< UInt64(slot)
        }
      }
      if !change.isFrame { decoder.apply(change.type, change.code, change.value, inSlot: Int(change.slot)) }
      if oldest.isFrame { break }
    }
    guard landed != 0, let touch = current?.touch else { return }
    for slot in 0..<layout.slotCount where landed >> slot & 1 == 1 {
      for axis in layout.contactAxes where device.axes[axis] != nil { append(axis, inSlot: slot, to: touch) }
    }
  }

  private func isDown(_ slot: Int) -> Bool { decoder.value(of: ABS_MT_TRACKING_ID, inSlot: slot) >= 0 }

  private func append(_ axis: EventCode, inSlot slot: Int, to touch: RecordedTouch) {
    touch.append(
      PackedEvent(type: EV_ABS, slot: slot, code: axis, value: decoder.value(of: axis, inSlot: slot)))
  }
}
