/// What the hand model made of one frame or deadline.
package struct HandUpdate {
  /// How the set of fingers changed, beyond what the recognizers can see in the frame.
  package enum FingerSetChange {
    case none
    /// The fingers are a new set, so gestures that have failed deserve another attempt.
    case regrouped
    /// The contacts that were down before are not fingers, so the touch begins only now.
    case renewed
    /// Contacts landed beside a moving palm. They are most likely parts of that palm, and make no gesture.
    case besideSlidingPalm
    /// The gesture under way was not meant, and its fingers must be handed back to the desktop.
    case handBack
  }

  /// Whether `Hand.fingers` is a new frame for the recognizers.
  package var hasFrame = false
  package var change = FingerSetChange.none
  /// Whether a finger was found to have lifted.
  package var hasLift = false
  /// Whether a contact jumped further than a finger can move, which the recognizers do not see.
  package var hasJump = false
  /// Whether the device has lost a finger that may yet return. The recognizers decide nothing meanwhile.
  package var isMissingFinger = false
}
