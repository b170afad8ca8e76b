extension Touches {
  /// Returns nil once exactly `fingers` fingers have landed together. Until then, returns the proposal to
  /// wait or to fail.
  ///
  /// The proposal is to fail as soon as the touch is plainly something else, so that waiting gestures can
  /// begin early. A lift, a button press or a finger too many also fails.
  public func awaitLanding<Value>(of fingers: Int) -> Proposal<Value>? {
    if isButtonDown { return .fail(.buttonDown) }
    if count > fingers { return .fail(.tooManyFingers) }
    if count < previousCount { return .fail(previousCount < fingers ? .tooFewFingers : .lifted) }
    if count == fingers { return nil }
    // On a touchscreen, resting fingers are held back from the applications during the wait, so each landing
    // may restart it.
    var limit = (surface.kind == .touchscreen ? lastLanding : firstLanding) + thresholds.landingWindow
    if haveStartedMoving {
      guard count > 1, time < stragglerDue else { return .fail(.tooFewFingers) }
      // A finger that lands just before the limit is reported only in the next frame.
      limit = min(limit, stragglerDue + thresholds.longestFrame)
    }
    return time < limit ? .waitUntil(limit) : .fail(.tooFewFingers)
  }

  /// The farthest that any located finger has moved since a finger last landed or lifted, in millimetres.
  var greatestJointTravel: Double { located.reduce(0) { max($0, $1.jointTravel.length) } }

  /// Returns whether the located fingers form one chain with gaps of at most `gap` millimetres, as the
  /// fingers of one hand do. This is always true on a touchscreen, where a gesture may use both hands.
  func areOneHand(gap: Double) -> Bool {
    guard surface.kind == .touchpad else { return true }
    var linked: UInt32 = 1
    for _ in located.dropFirst() {
      for index in located.indices where linked & 1 << index != 0 {
        for other in located.indices where (located[other].position - located[index].position).length <= gap {
          linked |= 1 << other
        }
      }
    }
    return linked.nonzeroBitCount >= located.count
  }

  /// Whether the fingers have moved further than fingers slip while a hand is still landing.
  var haveStartedMoving: Bool {
    guard surface.kind == .touchpad else { return greatestJointTravel >= thresholds.landingSlip }
    return greatestTravel >= (count == 1 ? thresholds.loneSlip : thresholds.groupSlip)
  }

  /// The time until which fingers that are already moving wait for one more finger to land.
  private var stragglerDue: Instant {
    let isOneLanding = surface.kind == .touchpad && lastLanding < firstLanding + thresholds.straggler
    return (count == 2 && isOneLanding ? firstLanding : lastLanding) + thresholds.straggler
  }
}

extension Surface.Kind {
  /// The millimetres that a finger may wander and still count as resting. libinput allows 1.3 mm on a
  /// touchpad. A fingertip rolls further when several fingers tap at once, and further again on a screen that
  /// is held in the other hand.
  package var restingSlip: Double { self == .touchpad ? 2.5 : 4 }
}

extension Touches {
  /// The width in millimetres of a touchpad's rim. In recordings, a palm that lies beside the touchpad is
  /// reported as a contact within this distance of the edge.
  private static let rim = 1.5

  /// Whether one of several contacts lies on a touchpad's rim, where it is more likely the side of a palm
  /// than a finger.
  var hasContactOnRim: Bool {
    surface.kind == .touchpad && count > 1 && located.contains { surface.depth(of: $0.position) < Self.rim }
  }
}

extension FailureReason {
  static let onRim = FailureReason("one of them is on the rim, like a palm")
  static let tooFarApart = FailureReason("they are further apart than one hand reaches")
}
