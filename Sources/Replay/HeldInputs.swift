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
    func axis(_ code: EventCode, _ value: Int32) -> InputEvent { InputEvent(at: time, EV_ABS, code, value) }
    let lifts = slots.sorted().flatMap { [axis(ABS_MT_SLOT, $0), axis(ABS_MT_TRACKING_ID, -1)] }
    let releases = keys.sorted().map { InputEvent(at: time, EV_KEY, $0, 0) }
    return lifts + [axis(ABS_MT_SLOT, 0)] + releases + [.report(at: time)]
  }
}
