/// Assigns slots to the anonymous contacts of a multitouch protocol A frame, by matching each to the nearest
/// contact of the previous frame.
struct ContactList {
  private let capacity: Int
  private var contacts: [Slot] = []
  private var open: Slot?

  init(capacity: Int) { self.capacity = capacity }

  mutating func set(_ axis: EventCode, to value: Int32) {
    var contact = open ?? Slot()
    contact[axis] = value
    open = contact
  }

  mutating func closeContact() {
    if let open, contacts.count < capacity { contacts.append(open) }
    open = nil
  }

  mutating func commit(to state: inout TouchState, landings: inout Int) {
    closeContact()
    var unmatched = state.occupied
    state.occupied = SlotSet()
    while let (index, slot) = closestPair(among: unmatched, in: state) {
      state.slots[slot].axes = contacts.remove(at: index).axes
      state.occupied[slot] = true
      unmatched[slot] = false
    }
    for (contact, slot) in zip(contacts, state.slots.indices.filter { !state.occupied[$0] }) {
      landings += 1
      state.slots[slot] = Slot(serial: landings, axes: contact.axes)
      state.occupied[slot] = true
    }
    contacts.removeAll(keepingCapacity: true)
  }

  private func closestPair(among slots: SlotSet, in state: TouchState) -> (index: Int, slot: Int)? {
    var best: (index: Int, slot: Int, distance: Double)?
    for slot in slots {
      for (index, contact) in contacts.enumerated() {
        let offset = SIMD2<Double>(contact.position) - SIMD2<Double>(state.slots[slot].position)
        let distance = (offset * offset).sum()
        if distance < best?.distance ?? .infinity { best = (index, slot, distance) }
      }
    }
    return best.map { ($0.index, $0.slot) }
  }
}
