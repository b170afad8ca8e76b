/// Recognizes four fingers that move together, so that the desktop can be shown three in their place. Unlike a
/// drag's, its translation includes the movement that recognition took, and the fingers may turn in any direction.
package struct FourFingerSwipeRecognizer: Recognizer {
  /// The numbers of fingers with which the recognizer stays undecided. It fails with fewer, so that it never
  /// delays pointing or scrolling, and its owner must reopen it when the third and the fourth finger land.
  package static let undecidedFingers = 3...4
  /// The most that a finger's movement may differ from the whole hand's, as a share of the hand's. A pad that
  /// locates two fingers may see only neighbours of a pinch, whose paths are at right angles and differ by 1.
  private static let greatestDeviation = 0.8

  private var drag: DragRecognizer
  private var headStart = Vector.zero

  /// Recognizes a swipe that starts along `axis`, or in any direction if `axis` is nil.
  package init(along axis: Axis?) {
    drag = DragRecognizer(fingers: 4, along: axis)
    drag.mayTurnAside = true
  }

  package mutating func recognize(_ touches: Touches) -> Proposal<Drag> {
    guard touches.count >= Self.undecidedFingers.lowerBound else { return .fail(.tooFewFingers) }
    // A pad that cannot locate every finger may have located the index and the little finger.
    if touches.located.count < touches.count { drag.stroke.acceptAnySpacing() }
    let proposal = drag.recognize(touches)
    guard case .update = proposal else { return proposal }
    headStart = touches.mean { $0.jointTravel }
    let limit = Self.greatestDeviation * headStart.length
    guard touches.located.allSatisfy({ ($0.jointTravel - headStart).length <= limit }) else {
      return .fail(.notTogether)
    }
    // A hand that has slid no further than this may still be tapping.
    return headStart.length > touches.surface.kind.restingSlip ? addHeadStart(to: proposal) : .wait
  }

  package mutating func track(_ touches: Touches) -> Proposal<Drag> { addHeadStart(to: drag.track(touches)) }

  private func addHeadStart(to proposal: Proposal<Drag>) -> Proposal<Drag> {
    guard case .update(var value) = proposal else { return proposal }
    value.translation += headStart
    return .update(value)
  }
}
