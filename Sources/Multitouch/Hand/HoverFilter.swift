import Gestures

/// Removes the contacts that only hover over a pad which senses a finger before it touches, as Apple's pads do.
///
/// libinput knows each such pad's least size for a touch, but tells no other program. So a contact is compared with the
/// other fingers of its touch.
package struct HoverFilter {
  /// A contact hovers if it is below this share of a finger's size. Recorded fingers of one hand differ by up to 1.7
  /// times, and libinput's threshold for Apple's pads is about a third of a finger.
  private static let hoverShare: Float = 0.25

  private struct Peak {
    var id = -1
    var size: Float = 0
  }

  /// The two largest contacts since the touch began, palms aside. The smaller one is the measure of a finger, since
  /// the larger may be a thumb.
  private var largest = Peak()
  private var second = Peak()

  package init() {}

  package mutating func apply(to frame: inout Frame) {
    if frame.fingerCount == 0 { self = HoverFilter() }
    // One contact has nothing to be compared with, until a second has been measured.
    guard frame.contacts.count > 1 || second.size > 0 else { return }
    for contact in frame.contacts { measure(Peak(id: contact.id, size: contact.sizeAndPressure.x)) }
    let least = Self.hoverShare * second.size
    // A size of zero means that the pad has not measured the contact.
    func hovers(_ contact: Contact) -> Bool {
      contact.sizeAndPressure.x > 0 && contact.sizeAndPressure.x < least
    }
    if frame.contacts.contains(where: hovers) { frame.contacts.removeAll(where: hovers) }
  }

  private mutating func measure(_ contact: Peak) {
    guard contact.size < 1 else { return }
    if contact.size > largest.size {
      if contact.id != largest.id { second = largest }
      largest = contact
    } else if contact.size > second.size, contact.id != largest.id {
      second = contact
    }
  }
}
