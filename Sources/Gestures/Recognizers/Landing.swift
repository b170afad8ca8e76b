extension Touches {
  /// What to propose while exactly `fingers` fingers have not landed together; nil once they have.
  ///
  /// It gives up as soon as the touch is plainly something else, so that whoever waits is freed early. It
  /// also fails on a lift, a button, or a finger too many.
  public func awaitLanding<Value>(of fingers: Int) -> Proposal<Value>? {
    awaitLanding(of: fingers, Thresholds())
  }

  func awaitLanding<Value>(of fingers: Int, _ thresholds: Thresholds) -> Proposal<Value>? {
    if isButtonDown { return .fail(.buttonDown) }
    if count > fingers { return .fail(.tooManyFingers) }
    if count < previousCount { return .fail(previousCount < fingers ? .tooFewFingers : .lifted) }
    if count == fingers { return nil }
    var limit = firstLanding + thresholds.landingWindow
    if count == 1, greatestTravel >= thresholds.loneSlip { limit = time }
    if count > 1, greatestTravel >= thresholds.groupSlip {
      limit = min(limit, lastLanding + thresholds.straggler)
    }
    return time < limit ? .waitUntil(limit) : .fail(.tooFewFingers)
  }
}

extension Surface.Kind {
  /// Millimetres that a finger may wander and still be at rest. libinput allows a pad 1.3; a fingertip rolls
  /// further when several tap at once, and further again on glass that is held in the other hand.
  package var restingSlip: Double { self == .touchpad ? 2.5 : 4 }
}
