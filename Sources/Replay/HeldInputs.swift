import CEventCodes
import Gestures
import Multitouch

/// Tracks the contacts and keys that are down in a stream of events, so that they can be released when a
/// recording stops in mid-touch.
struct HeldInputs {
  private var slot: Int32 = 0
  private var slots: Set<Int32> = []
  private var keys: Set<EventCode> = []
  /// Whether the last complete frame and the current frame each have a `SYN_MT_REPORT`, with which multitouch
  /// protocol A lists a contact.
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

  /// Returns a frame that lifts every contact, releases every key and selects slot 0, which is the state that
  /// a recording expects at its start. Returns no events if the device is in that state already.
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
