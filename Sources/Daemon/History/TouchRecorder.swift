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
  private let kind: Surface.Kind
  private let slots: Int
  /// The device's buttons, its axes that belong to no slot, and its `ABS_MT_` axes other than the tracking ID.
  private let buttons: [EventCode]
  private let pointerAxes: [EventCode]
  private let contactAxes: [EventCode]
  private var ring = [PackedEvent](repeating: .blank, count: ringSize)
  /// `entered` and `left` count the events that have entered and left the ring buffer.
  private var entered = 0
  private var left = 0
  /// The state of the device after the last event that left the ring buffer.
  private var decoder: Decoder
  private var slot = 0
  /// `contacts` has a bit for each slot with a contact, and `palms` for each slot whose tool type is
  /// `MT_TOOL_PALM`.
  private var contacts: UInt64 = 0
  private var palms: UInt64 = 0
  /// The number of fingers that the device reports with its `BTN_TOOL_` buttons.
  private var counted = 0
  private var isTouched = false
  private var isFrameOpen = false
  /// The markers of three frames: the first of the current touch, the last that had three fingers, and the
  /// newest.
  private var first: PackedEvent?
  private var lastOfThree = PackedEvent.blank
  private var newest = PackedEvent.blank
  private var current: (touch: RecordedTouch, number: Int)?

  package init(_ traits: DeviceTraits) {
    device = traits.description
    kind = traits.surface.kind
    slots = traits.layout.slotCount
    buttons = (device.codes[EV_KEY] ?? []).filter(EventCodes.buttons.contains).sorted()
    let axes = device.axes.keys.sorted()
    pointerAxes = axes.filter { $0 < ABS_MT_SLOT }
    contactAxes = axes.filter { EventCodes.contactAxes.contains($0) && $0 != ABS_MT_TRACKING_ID }
    decoder = Decoder(traits.layout)
  }

  package mutating func add(_ events: UnsafeBufferPointer<InputEvent>, to history: TouchHistory) {
    let isAdmitted = history.admits(kind)
    if let (touch, number) = current, !isAdmitted || touch.number != number { current = nil }
    for event in events {
      if !isFrameOpen {
        isFrameOpen = true
        newest = .frame(at: event.time)
        push(newest)
      }
      switch event.type {
      case EV_ABS: addAxis(event.code, event.value)
      case EV_KEY where EventCodes.buttons.contains(event.code): addButton(event.code, event.value)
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

  private mutating func addAxis(_ code: EventCode, _ value: Int32) {
    guard code != ABS_MT_SLOT else {
      slot = Int(value)
      return
    }
    if code > ABS_MT_SLOT {
      guard EventCodes.contactAxes.contains(code), slot >= 0, slot < slots else { return }
      let bit: UInt64 = 1 &<< UInt64(slot)
      if code == ABS_MT_TRACKING_ID { contacts = value >= 0 ? contacts | bit : contacts & ~bit }
      if code == ABS_MT_TOOL_TYPE { palms = value == MT_TOOL_PALM ? palms | bit : palms & ~bit }
    }
    push(PackedEvent(type: EV_ABS, slot: slot, code: code, value: value))
  }

  private mutating func addButton(_ code: EventCode, _ value: Int32) {
    if code == BTN_TOUCH { isTouched = value != 0 }
    if let index = EventCodes.fingerCounts.firstIndex(of: code), value != 0 || counted == index + 1 {
      counted = value != 0 ? index + 1 : 0
    }
    push(PackedEvent(type: EV_KEY, code: code, value: value))
  }

  private mutating func push(_ change: PackedEvent) {
    if entered &- left == Self.ringSize { retireFrame() }
    ring[entered & (Self.ringSize - 1)] = change
    entered &+= 1
  }

  private mutating func closeFrame(_ history: TouchHistory?) {
    isFrameOpen = false
    let isOver = contacts == 0 && counted == 0 && !isTouched
    if first == nil { first = newest }
    if max(contacts.nonzeroBitCount, counted) - (contacts & palms).nonzeroBitCount >= 3 {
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
    for slot in 0..<slots where isDown(slot) {
      append(ABS_MT_TRACKING_ID, inSlot: slot, to: touch)
      for axis in contactAxes { append(axis, inSlot: slot, to: touch) }
    }
    for button in buttons where decoder.isPressed(button) {
      touch.append(PackedEvent(type: EV_KEY, code: button, value: 1))
    }
    for axis in pointerAxes { append(axis, inSlot: 0, to: touch) }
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
    for slot in 0..<slots where landed >> slot & 1 == 1 {
      for axis in contactAxes { append(axis, inSlot: slot, to: touch) }
    }
  }

  private func isDown(_ slot: Int) -> Bool { decoder.value(of: ABS_MT_TRACKING_ID, inSlot: slot) >= 0 }

  private func append(_ axis: EventCode, inSlot slot: Int, to touch: RecordedTouch) {
    touch.append(
      PackedEvent(type: EV_ABS, slot: slot, code: axis, value: decoder.value(of: axis, inSlot: slot)))
  }
}
