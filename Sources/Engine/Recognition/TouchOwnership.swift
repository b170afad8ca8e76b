/// Who has the touch that is on a device now. The gate follows it.
package enum TouchOwnership: Equatable, Sendable {
  /// The desktop has the touch, or there is none. The gate forwards every contact that is not hidden.
  case desktop
  /// The desktop waits for the gestures to fail. The gate holds back what the desktop would act on.
  case undecided
  /// A gesture has the fingers, and the gate has taken them back from the desktop.
  case gesture
  /// The desktop has the touch, and the recognizers do not see it.
  case unjudged

  package enum Event: CaseIterable, Sendable {
    /// A recognizer makes the desktop wait.
    case desktopWaits
    /// No recognizer makes the desktop wait.
    case desktopReleased
    case gestureBegan
    /// The gesture ended, or was handed back.
    case gestureEnded
    /// Events were lost, the gate is full, or a palm slides over the surface.
    case abandoned
    case allLifted
  }

  /// Makes every change of ownership. An event that does not apply to a state leaves it as it is.
  package mutating func transition(on event: Event) {
    switch (self, event) {
    case (.desktop, .desktopWaits): self = .undecided
    case (.desktop, .gestureBegan), (.undecided, .gestureBegan): self = .gesture
    case (.desktop, .abandoned), (.undecided, .abandoned): self = .unjudged
    case (.undecided, .desktopReleased), (.gesture, .gestureEnded), (.gesture, .abandoned),
      (.unjudged, .allLifted):
      self = .desktop
    default: break
    }
  }
}
