import CEventCodes
import Gestures
import Multitouch

/// What a recording has left down so far.
struct HeldInputs {
  private var slot: Int32 = 0
  private var slots: Set<Int32> = []
  private var keys: Set<EventCode> = []
  /// Whether the last frame listed a contact, as protocol A does, and whether the open one has.
  private var hasListedContact = (last: false, open: false)

  var isEmpty: Bool { slots.isEmpty && keys.isEmpty && !hasListedContact.last }

  mutating func note(_ event: InputEvent) {
    switch (event.type, event.code) {
    case (EV_ABS, ABS_MT_SLOT): slot = event.value
    case (EV_ABS, ABS_MT_TRACKING_ID):
      if event.value < 0 {
        slots.remove(slot)
      } else if slots.count < TouchLayout.slotLimit {
        slots.insert(slot)
      }
    case (EV_KEY, _): if event.value == 0 { keys.remove(event.code) } else { keys.insert(event.code) }
    case (EV_SYN, SYN_MT_REPORT): hasListedContact.open = true
    case (EV_SYN, SYN_REPORT): hasListedContact = (hasListedContact.open, false)
    default: break
    }
  }

  /// The frame that lifts it all, and leaves the device as a recording expects to find it. None if it is so.
  func lift(at time: Instant) -> [InputEvent] {
    guard !isEmpty || slot != 0 else { return [] }
    var events: [InputEvent] = []
    func add(_ type: EventCode, _ code: EventCode, _ value: Int32) {
      events.append(InputEvent(at: time, type, code, value))
    }
    for slot in slots.sorted() {
      add(EV_ABS, ABS_MT_SLOT, slot)
      add(EV_ABS, ABS_MT_TRACKING_ID, -1)
    }
    add(EV_ABS, ABS_MT_SLOT, 0)
    for key in keys.sorted() { add(EV_KEY, key, 0) }
    return events + [.report(at: time)]
  }
}
