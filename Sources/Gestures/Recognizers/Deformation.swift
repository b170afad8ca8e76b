/// Measures how fingers spread and turn about their centre. The pinch and rotation recognizers share this
/// logic.
package struct Deformation: Sendable {
  /// The movement to recognize: a change of spread for a pinch, or a turn for a rotation.
  enum Kind { case stretch, turn }

  /// The millimetres of relative movement at which a pinch or a rotation is recognized. libinput uses the
  /// same distance to call one moving finger beside a resting one a pinch.
  package static let distance = 4.0
  /// The factor by which one kind of movement (spreading, turning or moving together) must exceed the others
  /// to be recognized.
  private static let dominance = 1.5
  /// The millimetres at which the largest kind of movement is recognized even without the lead that
  /// `dominance` asks for.
  package static let certainDistance = 10.0
  /// The millimetres that each of two fingers on a touchpad must move in a pinch (`leastStretch`) and in a
  /// rotation (`leastTurn`). In a recording, a resting thumb shifts by 1.5 mm while a finger points.
  private static let leastStretch = 1.0
  private static let leastTurn = 2.0
  /// Fingers closer to their centre than this many millimetres give no usable scale or angle.
  private static let leastRadius = 1.0

  let fingers: Int
  let kind: Kind
  /// Whether a pinch is recognized although the fingers mostly turn, or a rotation although they mostly
  /// pinch.
  let isTolerant: Bool
  private var tracked = TrackedFingers()
  private(set) var location = Vector.zero
  /// The fingers' spread, relative to their spread when the gesture began.
  private(set) var scale = 1.0
  /// The degrees that the fingers have turned clockwise since the gesture began.
  private(set) var angle = 0.0
  /// The millimetres by which the diameter of the fingers' circle has grown since the gesture began.
  private(set) var stretch = 0.0
  /// The millimetres that opposite fingers have moved clockwise round each other since the gesture began.
  private(set) var arc = 0.0
  /// Whether `stretch` and `arc` also count the movement that it took to recognize the gesture.
  package var countsHeadStart = false

  init(fingers: Int, kind: Kind, isTolerant: Bool) {
    self.fingers = fingers
    self.kind = kind
    self.isTolerant = isTolerant
  }

  /// Returns nil once the movement is clearly of the wanted kind and sign. Until then, returns the proposal
  /// to wait or to fail.
  mutating func awaitStart<Value>(_ touches: Touches, sign: FloatingPointSign?) -> Proposal<Value>? {
    if let proposal: Proposal<Value> = touches.awaitLanding(of: fingers) { return proposal }
    guard touches.located.count > 1 else {
      return .fail(FailureReason("the device locates only one of them"))
    }
    if tracked.count == 0, !touches.areOneHand(gap: touches.thresholds.thumbGap) {
      return .fail(.tooFarApart)
    }
    tracked = TrackedFingers(touches)
    // A finger may start a pinch on the touchpad's rim. A contact that lingers there is a palm, even if it
    // later slides inwards.
    let hasLanded = touches.time >= touches.lastLanding + touches.thresholds.landingWindow
    if hasLanded, touches.hasContactOnRim { return .fail(.onRim) }
    let change = measure(touches) { $0.jointTravel }
    let own = kind == .stretch ? change.stretch : change.arc
    let other = kind == .stretch ? change.arc : change.stretch
    let rival = max(isTolerant ? 0 : abs(other), sharedTravel(of: touches))
    let larger = max(abs(own), rival)
    let smaller = min(abs(own), rival)
    guard larger >= Self.distance, larger >= Self.dominance * smaller || larger >= Self.certainDistance else {
      return .wait
    }
    guard abs(own) > rival else { return .fail(FailureReason("they mostly moved in another way")) }
    guard !touches.hasContactOnRim else { return .fail(.onRim) }
    guard sign == nil || sign == own.sign else { return .fail(FailureReason("they went the opposite way")) }
    if hasRestingFinger(touches) {
      guard larger >= Self.certainDistance else { return .wait }
      guard kind == .stretch else { return .fail(FailureReason("only one of them moved")) }
    }
    location = touches.centroid
    if countsHeadStart {
      stretch = change.stretch
      arc = change.arc
    }
    return nil
  }

  /// Adds the current frame's movement to the totals, and proposes the `value` that results.
  mutating func track<Value>(_ touches: Touches, value: (Deformation) -> Value) -> Proposal<Value> {
    tracked.update(touches)
    guard tracked.count >= fingers else { return .finish(value(self)) }
    guard touches.located.contains(where: { $0.step != .zero }) else { return .wait }
    let change = measure(touches) { $0.step }
    location = tracked.mean(touches) { $0.position }
    scale *= change.scale
    angle += change.angle
    stretch += change.stretch
    arc += change.arc
    return .update(value(self))
  }

  /// Returns the millimetres that the whole hand has moved. Several fingers often pinch towards a thumb that
  /// stays in place, which moves their centre but not the hand.
  private func sharedTravel(of touches: Touches) -> Double {
    let centre = touches.mean { $0.jointTravel }.length
    guard kind == .stretch, fingers > 2 else { return centre }
    return touches.located.reduce(centre) { min($0, $1.jointTravel.length) }
  }

  /// Returns whether one of two fingers on a touchpad has hardly moved, like a thumb beside a finger that
  /// points or scrolls.
  private func hasRestingFinger(_ touches: Touches) -> Bool {
    touches.surface.kind == .touchpad && fingers == 2
      && touches.located.contains {
        $0.jointTravel.length < (kind == .turn ? Self.leastTurn : Self.leastStretch)
      }
  }

  private func measure(_ touches: Touches, over movement: (Touch) -> Vector)
    -> (scale: Double, angle: Double, stretch: Double, arc: Double)
  {
    let centre = tracked.mean(touches) { $0.position }
    let shift = tracked.mean(touches, movement)
    let used = touches.located.count(where: tracked.includes)
    var radius = 0.0
    var oldRadius = 0.0
    var angle = 0.0
    for touch in touches.located where tracked.includes(touch) {
      let arm = touch.position - centre
      let oldArm = arm - movement(touch) + shift
      radius += arm.length / Double(used)
      oldRadius += oldArm.length / Double(used)
      // Each angle is weighted by the finger's distance from the centre, because near the centre the angle is
      // mostly noise.
      angle += oldArm.degrees(to: arm) * arm.length / Double(used)
    }
    guard min(radius, oldRadius) >= Self.leastRadius else { return (1, 0, 0, 0) }
    return (radius / oldRadius, angle / radius, 2 * (radius - oldRadius), 2 * angle * .pi / 180)
  }
}
