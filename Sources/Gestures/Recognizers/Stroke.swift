/// Finds the start of a stroke: a set of fingers that move together along a course.
struct Stroke: Sendable {
  /// The way that a stroke must go.
  enum Course: Sendable {
    case any
    case along(Axis)
    case towards(Direction)
  }

  let fingers: Int
  let course: Course
  /// Whether the last finger may join others that already move.
  var acceptsLateFinger = false
  var thresholds = Thresholds()
  private var hasGathered = false
  /// Set if the last finger joined others in motion, which takes more proof: a palm can do that too.
  private var joinedAt: Instant?
  private var isOnCourse = false

  init(fingers: Int, course: Course) {
    self.fingers = fingers
    self.course = course
  }

  /// What to propose while there is no stroke; nil from the moment there is one.
  mutating func awaitStart<Value>(_ touches: Touches) -> Proposal<Value>? {
    if acceptsLateFinger, !hasGathered {
      guard touches.count >= fingers else { return .waitForLandingOrLift }
      guard gather(touches) else { return .fail(.tooFewFingers) }
    }
    if let proposal: Proposal<Value> = touches.awaitLanding(of: fingers, thresholds) { return proposal }
    if !isOnCourse {
      let (proof, expiry) = (
        joinedAt.map { $0 + thresholds.joiningProof }, joinedAt.map { $0 + thresholds.joiningTime }
      )
      if let proof, touches.time < proof { return .waitUntil(proof) }
      if let expiry, touches.time >= expiry { return .fail(.notTogether) }
      if let objection = judge(touches) { return .fail(objection) }
      guard isOnCourse else { return expiry.map { .waitUntil($0) } ?? .wait }
    }
    let isPad = touches.surface.kind == .touchpad
    let settled = touches.lastLanding + (isPad ? thresholds.padSettling : thresholds.screenSettling)
    guard touches.time < settled else { return nil }
    return touches.located.allSatisfy { $0.jointTravel.length >= thresholds.settlingDistance }
      ? nil : .waitUntil(settled)
  }

  /// Accepts fingers that landed together after all, or one that joins fingers in motion. A palm beside a
  /// scroll is neither, but only a device that locates every finger can tell.
  private mutating func gather(_ touches: Touches) -> Bool {
    hasGathered = true
    guard touches.located.count == touches.count, let oldest = touches.located.first else { return false }
    if touches.time < oldest.landedAt + thresholds.landingWindow { return true }
    joinedAt = touches.time
    let (others, newest) = (touches.located.dropLast(), touches.located.last ?? oldest)
    let reach = touches.surface.kind == .touchpad ? thresholds.joiningReach : .infinity
    return others.contains { ($0.position - newest.position).length <= reach }
      && others.allSatisfy {
        $0.velocity.length >= thresholds.joiningSpeed && $0.travel.length >= thresholds.groupSlip
      }
  }

  /// Sets `isOnCourse`, or returns why it never will be, or does neither while it is too early to say.
  private mutating func judge(_ touches: Touches) -> FailureReason? {
    var (slowest, fastest) = (Double.infinity, 0.0)
    for touch in touches.located {
      let distance = touch.jointTravel.length
      slowest = min(slowest, distance)
      fastest = max(fastest, distance)
    }
    guard fastest >= thresholds.strokeDistance else { return nil }
    let isCertain = fastest >= thresholds.certainDistance
    guard slowest >= thresholds.leastShare * fastest else { return isCertain ? .notTogether : nil }
    guard slowest >= (joinedAt == nil ? thresholds.strokeDistance : thresholds.joiningDistance) else {
      return nil
    }
    let travel = touches.mean { $0.jointTravel }
    let isParallel = touches.located.allSatisfy {
      $0.jointTravel.dot(travel) > 0 && abs($0.jointTravel.degrees(to: travel)) <= thresholds.greatestSpread
    }
    guard isParallel else { return .notTogether }
    let (lean, name) = lean(of: travel)
    guard isCertain || abs(lean - thresholds.greatestLean) > thresholds.doubtfulLean else { return nil }
    isOnCourse = lean < thresholds.greatestLean
    return isOnCourse ? nil : .offCourse(by: lean, from: name)
  }

  private func lean(of travel: Vector) -> (degrees: Double, from: String) {
    switch course {
    case .any: (0, "")
    case .along(let axis): (axis.degrees(from: travel), axis.rawValue)
    case .towards(let direction): (direction.degrees(from: travel), direction.rawValue)
    }
  }
}
