/// Finds the start of a stroke: a set of fingers that move together along a course.
struct StrokeDetector: Sendable {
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
  private var hasAllFingers = false
  /// Set if the last finger came long after the first, which takes more proof: a palm can do that too.
  private var joinedAt: Instant?
  /// Since when the fingers of such a hand have not kept together.
  private var apartSince: Instant?
  private var isOnCourse = false

  init(fingers: Int, course: Course) {
    self.fingers = fingers
    self.course = course
  }

  /// Whether it has too many fingers for pointing or a scroll, so that waiting for it holds neither back.
  var isWholeHand: Bool { fingers > 2 }

  /// What to propose while there is no stroke; nil from the moment there is one.
  mutating func awaitStart<Value>(_ touches: Touches) -> Proposal<Value>? {
    let limits = touches.thresholds
    if acceptsLateFinger, !hasAllFingers {
      guard touches.count >= fingers else { return .waitForLandingOrLift }
      guard touches.located.count == touches.count else { return .fail(.tooFewFingers) }
    }
    if limits.reopensStrokes, isAnotherGesture(touches) { return .fail(.tooFewFingers) }
    if let proposal: Proposal<Value> = touches.awaitLanding(of: fingers) { return proposal }
    guard hasAllFingers || touches.areOneHand(gap: limits.handGap) else { return .fail(.tooFarApart) }
    guard hasAllFingers || acceptFingers(touches) else { return .fail(.tooFewFingers) }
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

  /// Whether too few fingers have set off in a way that this stroke does not: off its course, or not together.
  private func isAnotherGesture(_ touches: Touches) -> Bool {
    let limits = touches.thresholds
    let lead = touches.greatestJointTravel
    guard touches.count < fingers, lead >= limits.groupSlip, touches.haveStartedMoving else { return false }
    return touches.located.contains {
      $0.jointTravel.length < limits.leastShare * lead
        || lean(of: $0.jointTravel).degrees > limits.greatestLean + limits.doubtfulLean
    }
  }

  /// Accepts fingers that landed together, and others if they lie like one hand.
  private mutating func acceptFingers(_ touches: Touches) -> Bool {
    hasAllFingers = true
    if let oldest = touches.located.first, touches.time >= oldest.landedAt + touches.thresholds.landingWindow
    {
      joinedAt = touches.time
    }
    // With no landing in this step, the stroke has been reopened on a touch that it once failed.
    guard joinedAt != nil || touches.count == touches.previousCount else { return true }
    return touches.located.allSatisfy { touch in touches.isWithinReach(touch) { $0.id != touch.id } }
  }

  /// Sets `isOnCourse`, or returns why it never will be, or does neither while it is too early to say.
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
      if joinedAt != nil, most >= limits.landingSlip { apartSince = apartSince ?? touches.time }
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

  /// Whether the fingers that stay behind may yet follow. One finger of a hand that landed together gets longest,
  /// and contacts out of the movers' reach get no time at all.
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

  /// The millimetres of a movement that lie across the course.
  private func distanceAcross(_ travel: Vector) -> Double {
    switch course {
    case .any: 0
    case .along(let axis): abs(axis == .vertical ? travel.x : travel.y)
    case .towards(let direction): abs(direction.axis == .vertical ? travel.x : travel.y)
    }
  }

  private func lean(of travel: Vector) -> (degrees: Double, from: String) {
    switch course {
    case .any: (0, "")
    case .along(let axis): (axis.degrees(from: travel), axis.rawValue)
    case .towards(let direction): (direction.degrees(from: travel), direction.rawValue)
    }
  }
}

extension Touches {
  /// Whether `touch` lies beside one of the chosen others. On a screen, fingers may be spread to any width.
  fileprivate func isWithinReach(_ touch: Touch, of isChosen: (Touch) -> Bool) -> Bool {
    surface.kind == .touchscreen
      || located.contains { isChosen($0) && ($0.position - touch.position).length <= thresholds.joiningReach }
  }
}
