import Gestures
import Multitouch

/// What a recording has left down so far.
struct HeldInputs {
  private var slot: Int32 = 0
  private var slots: Set<Int32> = []
  private var keys: Set<UInt16> = []
  /// Whether the last frame listed a contact, as protocol A does, and whether the open one has.
  private var hasListedContact = (last: false, open: false)

  var isEmpty: Bool { slots.isEmpty && keys.isEmpty && !hasListedContact.last }

  mutating func note(_ event: InputEvent) {
    switch (event.type, event.code) {
    case (EventType.absolute, Absolute.slot): slot = event.value
    case (EventType.absolute, Absolute.trackingID):
      if event.value < 0 {
        slots.remove(slot)
      } else if slots.count < TouchLayout.slotLimit {
        slots.insert(slot)
      }
    case (EventType.key, _): if event.value == 0 { keys.remove(event.code) } else { keys.insert(event.code) }
    case (EventType.sync, Sync.contactReport): hasListedContact.open = true
    case (EventType.sync, Sync.report): hasListedContact = (hasListedContact.open, false)
    default: break
    }
  }

  /// The frame that lifts it all, and leaves the device as a recording expects to find it. None if it is so.
  func lift(at time: Instant) -> [InputEvent] {
    guard !isEmpty || slot != 0 else { return [] }
    var events: [InputEvent] = []
    func add(_ type: UInt16, _ code: UInt16, _ value: Int32) {
      events.append(InputEvent(at: time, type, code, value))
    }
    for slot in slots.sorted() {
      add(EventType.absolute, Absolute.slot, slot)
      add(EventType.absolute, Absolute.trackingID, -1)
    }
    add(EventType.absolute, Absolute.slot, 0)
    for key in keys.sorted() { add(EventType.key, key, 0) }
    return events + [.report(at: time)]
  }
}
