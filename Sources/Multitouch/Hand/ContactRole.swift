/// What a contact is to the recognizers and to the desktop.
enum ContactRole {
  /// The recognizers see the contact, and so does the desktop.
  case finger
  /// Only the desktop sees the contact, until it turns out to belong to the hand. A resting thumb is one.
  case ignored
  /// Only the desktop sees the contact, because it is far larger or heavier than the fingers.
  case palm
  /// Only the gesture that is under way sees the contact.
  case claimed
  /// The contact's gesture has ended, and nobody sees it.
  case leftover
  /// The contact landed beside a gesture's fingers, or outstayed them. Nobody sees it until it moves.
  case unclassified

  enum Event {
    /// The contact is no part of the hand.
    case setAside
    case foundToBePalm
    /// The contact is part of the hand after all.
    case rejoined
    case gestureBegan
    case gestureEnded
    /// The contact has come to rest after the other fingers of its gesture lifted.
    case outstayedGesture
    /// The desktop must see nothing but a gesture's substitute fingers.
    case hidden
  }

  /// Whether the desktop does not see the contact.
  var isHidden: Bool { self == .claimed || self == .leftover || self == .unclassified }

  /// Makes every change of role. An event that does not apply to a role leaves it as it is.
  mutating func transition(on event: Event) {
    switch (self, event) {
    case (.finger, .setAside), (.palm, .setAside), (.unclassified, .setAside), (.leftover, .setAside):
      self = .ignored
    case (.finger, .foundToBePalm), (.ignored, .foundToBePalm): self = .palm
    case (.ignored, .rejoined), (.palm, .rejoined), (.unclassified, .rejoined), (.claimed, .rejoined):
      self = .finger
    case (.finger, .gestureBegan): self = .claimed
    case (.claimed, .gestureEnded): self = .leftover
    case (.leftover, .outstayedGesture), (.ignored, .hidden), (.palm, .hidden): self = .unclassified
    default: break
    }
  }
}
