import Gestures

/// A recognizer that stands for the desktop. It accepts every touch, but waits for the bound gestures to fail.
struct DesktopRecognizer: Recognizer {
  func recognize(_ touches: Touches) -> Proposal<Bool> {
    touches.count > 0 ? .update(true) : .waitForLandingOrLift
  }

  func track(_ touches: Touches) -> Proposal<Bool> {
    touches.count == 0 ? .finish(true) : .waitForLandingOrLift
  }
}
