/// How the shape of the fingers changes: what a pinch and a rotation have in common.
package struct Deformation: Sendable {
  enum Kind { case stretch, turn }

  /// Millimetres of relative movement that make a pinch or a turn. libinput calls one moving finger beside
  /// a resting one a pinch at the same distance.
  package static let distance = 4.0
  /// How many times larger than the other kinds of movement the winning kind must be.
  private static let dominance = 1.5
  /// Millimetres at which the largest kind of movement wins without that lead.
  package static let certainDistance = 10.0
  /// Millimetres that each of a pad's two fingers moves in a pinch, and in a turn. A recorded thumb shifts by 1.5
  /// while a finger points.
  private static let leastStretch = 1.0
  private static let leastTurn = 2.0
  /// Millimetres from their centre below which fingers have no usable shape.
  private static let leastRadius = 1.0

  let fingers: Int
  let kind: Kind
  /// Whether the other kind may be the larger one.
  let isTolerant: Bool
  private var tracked = TrackedFingers()
  private(set) var location = Vector.zero
  /// The size of the shape, relative to its size at the begin.
  private(set) var scale = 1.0
  /// Degrees turned clockwise since the begin.
  private(set) var angle = 0.0
  /// Millimetres by which the shape's diameter has grown since the begin.
  private(set) var stretch = 0.0
  /// Millimetres that opposite fingers have moved round each other, clockwise, since the begin.
  private(set) var arc = 0.0
  /// Whether `stretch` and `arc` also count the movement that it took to recognize the gesture.
  var countsHeadStart = false

  init(fingers: Int, kind: Kind, isTolerant: Bool) {
    self.fingers = fingers
    self.kind = kind
    self.isTolerant = isTolerant
  }

  /// What to propose while the movement is not clearly of this kind and sign; nil once it is.
  mutating func awaitStart<Value>(_ touches: Touches, sign: FloatingPointSign?) -> Proposal<Value>? {
    if let proposal: Proposal<Value> = touches.awaitLanding(of: fingers) { return proposal }
    guard touches.located.count > 1 else {
      return .fail(FailureReason("the device locates only one of them"))
    }
    if tracked.count == 0, !touches.areOneHand(gap: touches.thresholds.thumbGap) {
      return .fail(.tooFarApart)
    }
    tracked = TrackedFingers(touches)
    // A finger may start a pinch on the rim, but what lingers there is a palm, even if it later slides in.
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

  /// Adds this step's movement, and proposes the `value` that results.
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

  /// Millimetres that the whole hand has moved. Several fingers often pinch about a thumb that stays where it is, which
  /// moves their centre but not the hand.
  private func sharedTravel(of touches: Touches) -> Double {
    let centre = touches.mean { $0.jointTravel }.length
    guard kind == .stretch, fingers > 2 else { return centre }
    return touches.located.reduce(centre) { min($0, $1.jointTravel.length) }
  }

  /// Whether one of a pad's two fingers all but rests, as a thumb does beside a finger that points or scrolls.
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
      // Weighting by the arm keeps a finger near the centre, whose angle is noise, from counting much.
      angle += oldArm.degrees(to: arm) * arm.length / Double(used)
    }
    guard min(radius, oldRadius) >= Self.leastRadius else { return (1, 0, 0, 0) }
    return (radius / oldRadius, angle / radius, 2 * (radius - oldRadius), 2 * angle * .pi / 180)
  }
}
