import Gestures

/// The desktop, as one more recognizer. It wants every touch that has enough fingers, and waits for the
/// bound gestures to fail. Its state is all that the gate goes by.
struct DesktopRecognizer: Recognizer {
  var fingers = 1

  func recognize(_ touches: Touches) -> Proposal<Bool> {
    touches.count >= fingers ? .update(true) : .waitForLandingOrLift
  }

  func track(_ touches: Touches) -> Proposal<Bool> {
    touches.count == 0 ? .finish(true) : .waitForLandingOrLift
  }
}
