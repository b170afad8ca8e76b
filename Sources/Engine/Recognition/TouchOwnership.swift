/// Who has the touch that is on a device now. The gate follows it.
package enum TouchOwnership: Equatable, Sendable {
  /// The desktop has the touch, or there is none. The gate forwards every contact that is not hidden.
  case desktop
  /// The desktop waits for the gestures to fail. The gate holds back what the desktop would act on.
  ///
  /// With `hidesDropout`, a finger went missing, and the desktop would take its lift and return for a tap.
  case undecided(hidesDropout: Bool)
  /// A gesture has the fingers, and the gate has taken them back from the desktop.
  case gesture
  /// The desktop has the touch, and the recognizers do not see it.
  case unjudged

  package enum Event: CaseIterable, Sendable {
    /// A recognizer makes the desktop wait.
    case desktopWaits
    /// No recognizer makes the desktop wait.
    case desktopReleased
    case fingerMissing
    case fingerLifted
    case gestureBegan
    /// The gesture ended, or was handed back.
    case gestureEnded
    /// Events were lost, the gate is full, or a palm slides over the surface.
    case abandoned
    case allLifted
  }

  var isUndecided: Bool { if case .undecided = self { true } else { false } }

  /// Makes every change of ownership. An event that does not apply to a state leaves it as it is.
  package mutating func transition(on event: Event) {
    switch (self, event) {
    case (.desktop, .desktopWaits), (.undecided, .fingerLifted): self = .undecided(hidesDropout: false)
    case (.undecided, .fingerMissing): self = .undecided(hidesDropout: true)
    case (.desktop, .gestureBegan), (.undecided, .gestureBegan): self = .gesture
    case (.desktop, .abandoned), (.undecided, .abandoned): self = .unjudged
    case (.undecided, .desktopReleased), (.gesture, .gestureEnded), (.gesture, .abandoned),
      (.unjudged, .allLifted):
      self = .desktop
    default: break
    }
  }
}
