/// Detects the start of a stroke, which is a set of fingers moving together in a required direction. Drags
/// and swipes both start as a stroke.
struct StrokeDetector: Sendable {
  /// The direction in which the fingers of a stroke must move.
  enum Course: Sendable {
    case any
    case along(Axis)
    case towards(Direction)
  }

  let fingers: Int
  let course: Course
  /// Whether the last finger may join fingers that are already moving.
  var acceptsLateFinger = false
  private var hasAllFingers = false
  /// The time at which the last finger landed, if that was long after the first. Such a finger needs more
  /// evidence, because a palm can land late too.
  private var joinedAt: Instant?
  /// The time since which the fingers have not moved together, if the last finger landed late.
  private var apartSince: Instant?
  private var isOnCourse = false

  init(fingers: Int, course: Course) {
    self.fingers = fingers
    self.course = course
  }

  /// Whether the stroke has too many fingers for pointing or scrolling, so that waiting for it delays
  /// neither.
  var isWholeHand: Bool { fingers > 2 }

  /// Accepts the fingers that are down as one hand, however far apart they lie.
  mutating func acceptAnySpacing() { hasAllFingers = true }

  /// Returns nil once the stroke's fingers are down. Until then, returns the proposal to wait or to fail.
  mutating func awaitFingers<Value>(_ touches: Touches) -> Proposal<Value>? {
    let limits = touches.thresholds
    if acceptsLateFinger, !hasAllFingers {
      guard touches.count >= fingers else { return .waitForLandingOrLift }
      guard touches.located.count == touches.count else { return .fail(.tooFewFingers) }
    }
    if limits.reopensStrokes, isAnotherGesture(touches) { return .fail(.tooFewFingers) }
    if let proposal: Proposal<Value> = touches.awaitLanding(of: fingers) { return proposal }
    guard hasAllFingers || touches.areOneHand(gap: limits.handGap) else { return .fail(.tooFarApart) }
    return hasAllFingers || acceptFingers(touches) ? nil : .fail(.tooFewFingers)
  }

  /// Returns nil once the stroke has started. Until then, returns the proposal to wait or to fail.
  mutating func awaitStart<Value>(_ touches: Touches) -> Proposal<Value>? {
    let limits = touches.thresholds
    if let proposal: Proposal<Value> = awaitFingers(touches) { return proposal }
    if !isOnCourse {
      if let proof = joinedAt.map({ $0 + limits.joiningProof }), touches.time < proof {
        return .waitUntil(proof)
      }
      if let failure = judge(touches) { return .fail(failure) }
      guard isOnCourse else {
        guard let expiry = apartSince.map({ $0 + limits.joiningTime }) else { return .wait }
        return touches.time < expiry ? .waitUntil(expiry) : .fail(.notTogether)
      }
    }
    let isPad = touches.surface.kind == .touchpad
    let settled = touches.lastLanding + (isPad ? limits.padSettling : limits.screenSettling)
    guard touches.time < settled else { return nil }
    return touches.located.allSatisfy { $0.jointTravel.length >= limits.settlingDistance }
      ? nil : .waitUntil(settled)
  }

  /// Returns whether too few fingers are down and they already move unlike this stroke: in another direction,
  /// or not together.
  private func isAnotherGesture(_ touches: Touches) -> Bool {
    let limits = touches.thresholds
    let lead = touches.greatestJointTravel
    guard touches.count < fingers, lead >= limits.groupSlip, touches.haveStartedMoving else { return false }
    return touches.located.contains {
      $0.jointTravel.length < limits.leastShare * lead
        || lean(of: $0.jointTravel).degrees > limits.greatestLean + limits.doubtfulLean
    }
  }

  /// Returns whether the fingers can make a stroke: either they landed together, or they lie as close as the
  /// fingers of one hand.
  private mutating func acceptFingers(_ touches: Touches) -> Bool {
    hasAllFingers = true
    if let oldest = touches.located.first, touches.time >= oldest.landedAt + touches.thresholds.landingWindow
    {
      joinedAt = touches.time
    }
    // If no finger landed in this frame, the gesture has been reopened on a touch that it failed earlier.
    guard joinedAt != nil || touches.count == touches.previousCount else { return true }
    return touches.located.allSatisfy { touch in touches.isWithinReach(touch) { $0.id != touch.id } }
  }

  /// Sets `isOnCourse` if the fingers move together in the required direction, or returns the reason why they
  /// never will. Does neither while the movement is too short to tell.
  private mutating func judge(_ touches: Touches) -> FailureReason? {
    let limits = touches.thresholds
    guard let slowest = touches.located.min(by: { $0.jointTravel.length < $1.jointTravel.length }),
      let fastest = touches.located.max(by: { $0.jointTravel.length < $1.jointTravel.length })
    else { return nil }
    let least = slowest.jointTravel.length
    let most = fastest.jointTravel.length
    let isFollowing =
      least >= limits.joiningDistance
      && slowest.velocity.dot(fastest.velocity) >= limits.leastPace * fastest.velocity.dot(fastest.velocity)
    guard most < limits.groupSlip || least >= limits.leastShare * most || isFollowing else {
      // No scroll is waiting behind a screen's resting fingers, so one of them may drift further there.
      let drift = touches.surface.kind == .touchpad ? limits.landingSlip : limits.joiningDistance
      if joinedAt != nil, most >= drift { apartSince = apartSince ?? touches.time }
      return canCatchUp(touches, lead: most, lag: most - least) ? nil : .notTogether
    }
    apartSince = nil
    let travel = touches.mean { $0.jointTravel }
    let isSideways = distanceAcross(travel) >= limits.sidewaysStart
    guard least >= (joinedAt == nil || isSideways ? limits.strokeDistance : limits.joiningDistance) else {
      return nil
    }
    let isEarly = isWholeHand && most < limits.falseStart && !isSideways
    let isParallel = touches.located.allSatisfy {
      $0.jointTravel.dot(travel) > 0 && abs($0.jointTravel.degrees(to: travel)) <= limits.greatestSpread
    }
    guard isParallel else { return isEarly ? nil : .notTogether }
    let (lean, name) = lean(of: travel)
    guard most >= limits.certainDistance || abs(lean - limits.greatestLean) > limits.doubtfulLean else {
      return nil
    }
    isOnCourse = lean < limits.greatestLean
    return isOnCourse || isEarly ? nil : .offCourse(by: lean, from: name)
  }

  /// Returns whether the fingers that lag behind may still follow the moving ones. A single lagging finger of
  /// a hand that landed together may lag furthest. Contacts that are far from every moving finger may not lag
  /// at all.
  private func canCatchUp(_ touches: Touches, lead: Double, lag: Double) -> Bool {
    let limits = touches.thresholds
    guard isWholeHand, touches.located.count == touches.count else { return lead < limits.certainDistance }
    func moves(_ touch: Touch) -> Bool { touch.jointTravel.length >= limits.leastShare * lead }
    guard touches.located.contains(where: { !moves($0) && touches.isWithinReach($0, of: moves) }) else {
      return false
    }
    let isLoneStraggler = joinedAt == nil && touches.located.count(where: moves) == fingers - 1
    return isLoneStraggler ? lag < limits.greatestLag : lead < limits.certainDistance
  }

  /// Returns how many millimetres of `travel` are at right angles to the required direction.
  private func distanceAcross(_ travel: Vector) -> Double {
    switch course {
    case .any: 0
    case .along(let axis): abs(axis == .vertical ? travel.x : travel.y)
    case .towards(let direction): abs(direction.axis == .vertical ? travel.x : travel.y)
    }
  }

  /// Returns the angle between `travel` and the required direction, and that direction's name for a failure
  /// reason.
  private func lean(of travel: Vector) -> (degrees: Double, from: String) {
    switch course {
    case .any: (0, "")
    case .along(let axis): (axis.degrees(from: travel), axis.rawValue)
    case .towards(let direction): (direction.degrees(from: travel), direction.rawValue)
    }
  }
}

extension Touches {
  /// Returns whether `touch` lies next to a finger for which `isChosen` is true. This is always so on a
  /// touchscreen, where fingers may be spread to any width.
  fileprivate func isWithinReach(_ touch: Touch, of isChosen: (Touch) -> Bool) -> Bool {
    surface.kind == .touchscreen
      || located.contains { isChosen($0) && ($0.position - touch.position).length <= thresholds.joiningReach }
  }
}
