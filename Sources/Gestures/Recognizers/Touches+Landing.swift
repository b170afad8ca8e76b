extension Touches {
  /// What to propose while exactly `fingers` fingers have not landed together; nil once they have.
  ///
  /// It gives up as soon as the touch is plainly something else, so that whoever waits is freed early. It
  /// also fails on a lift, a button, or a finger too many.
  public func awaitLanding<Value>(of fingers: Int) -> Proposal<Value>? {
    if isButtonDown { return .fail(.buttonDown) }
    if count > fingers { return .fail(.tooManyFingers) }
    if count < previousCount { return .fail(previousCount < fingers ? .tooFewFingers : .lifted) }
    if count == fingers { return nil }
    // A screen's still fingers are kept from the applications meanwhile, so each landing may restart the wait.
    var limit = (surface.kind == .touchscreen ? lastLanding : firstLanding) + thresholds.landingWindow
    if haveStartedMoving {
      guard count > 1, time < stragglerDue else { return .fail(.tooFewFingers) }
      // A finger that lands just in time is known only from the frame after.
      limit = min(limit, stragglerDue + thresholds.longestFrame)
    }
    return time < limit ? .waitUntil(limit) : .fail(.tooFewFingers)
  }

  /// The farthest that any located finger has moved since a finger last landed or lifted, in millimetres.
  var greatestJointTravel: Double { located.reduce(0) { max($0, $1.jointTravel.length) } }

  /// Whether each located finger is linked to every other by gaps of at most so many millimetres. On a screen, a
  /// gesture may use both hands.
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

  /// Whether the fingers have moved further than those of a hand that is still landing.
  var haveStartedMoving: Bool {
    guard surface.kind == .touchpad else { return greatestJointTravel >= thresholds.landingSlip }
    return greatestTravel >= (count == 1 ? thresholds.loneSlip : thresholds.groupSlip)
  }

  /// Until when fingers that already move wait for one more.
  private var stragglerDue: Instant {
    let isOneLanding = surface.kind == .touchpad && lastLanding < firstLanding + thresholds.straggler
    return (count == 2 && isOneLanding ? firstLanding : lastLanding) + thresholds.straggler
  }
}

extension Surface.Kind {
  /// Millimetres that a finger may wander and still be at rest. libinput allows a pad 1.3; a fingertip rolls
  /// further when several tap at once, and further again on glass that is held in the other hand.
  package var restingSlip: Double { self == .touchpad ? 2.5 : 4 }
}

extension Touches {
  /// Millimetres from a pad's edge within which recorded palms that lie beside it show as contacts.
  private static let rim = 1.5

  /// Whether one of several contacts is more likely the side of a palm than a finger.
  var hasContactOnRim: Bool {
    surface.kind == .touchpad && count > 1 && located.contains { surface.depth(of: $0.position) < Self.rim }
  }
}

extension FailureReason {
  static let onRim = FailureReason("one of them is on the rim, like a palm")
  static let tooFarApart = FailureReason("they are further apart than one hand reaches")
}
