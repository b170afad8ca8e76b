/// The direction and speed of a completed swipe, which its event carries.
public struct Swipe: Equatable, Sendable {
  /// The direction in which the fingers moved.
  public var direction: Direction
  /// The centre of the fingers.
  public var location: Vector
  /// The fingers' velocity.
  public var velocity: Vector

  /// Creates a swipe value, for example to test a listener.
  public init(direction: Direction, location: Vector, velocity: Vector) {
    self.direction = direction
    self.location = location
    self.velocity = velocity
  }
}

/// Recognizes fingers that move briskly in one direction. The gesture is one-shot, and ends without waiting
/// for the fingers to lift.
public struct SwipeRecognizer: Recognizer {
  /// The millimetres that one or two fingers must move. That is more than a nudge, and fits on the smallest
  /// touchpads.
  package static let distance = 8.0
  /// The millimetres that three or more fingers must move. They need less, because they do not scroll.
  /// Recorded three-finger swipes are as short as 4.3 mm.
  private static let wholeHandDistance = 4.0
  /// The time in which the fingers must cover the distance once their direction is clear. For two fingers
  /// that is 15 mm a second.
  package static let duration = Duration.milliseconds(400)

  /// A longer distance that the swipe must cover. If this is set, the swipe begins where it would otherwise
  /// have ended, so it claims the touch just as early. It then ends if the fingers cover the distance, and is
  /// cancelled if they do not.
  package var reach: Reach?
  /// Whether the swipe stays undecided until it has covered `reach`, so that a shorter swipe can wait for it
  /// to fail.
  package var hasShorterRival = false
  var stroke: StrokeDetector
  private let direction: Direction
  private var expiry: Instant?
  /// The swipe's fingers, which are set once the stroke has been recognized as a swipe.
  private var tracked: TrackedFingers?
  /// The fingers' displacement. `farthest` is the most millimetres of it that have lain in the swipe's
  /// direction.
  private var travel = Vector.zero
  private var farthest = 0.0

  /// Returns the millimetres that this number of fingers must move to be recognized as a swipe.
  package static func distance(fingers: Int) -> Double { fingers < 3 ? distance : wholeHandDistance }

  /// Recognizes `fingers` fingers that go in `direction`.
  public init(_ direction: Direction, fingers: Int = 1) {
    self.direction = direction
    stroke = StrokeDetector(fingers: fingers, course: .towards(direction))
  }

  /// Ends the swipe once the fingers have moved far enough, soon enough.
  public mutating func recognize(_ touches: Touches) -> Proposal<Swipe> {
    if tracked != nil { return track(touches) }
    if let proposal: Proposal<Swipe> = stroke.awaitStart(touches) { return proposal }
    let distance = Self.distance(fingers: stroke.fingers)
    if touches.located.allSatisfy({ $0.jointTravel.dot(direction.unit) >= distance / 2 }),
      touches.mean({ $0.jointTravel }).dot(direction.unit) >= distance
    {
      tracked = TrackedFingers(touches)
      travel = touches.mean { $0.jointTravel }
      guard let reach, reach.moment == .lifted || travel.dot(direction.unit) < reach.distance else {
        return .finish(swipe(touches))
      }
      return hasShorterRival ? .wait : .update(swipe(touches))
    }
    let limit = expiry ?? touches.time + Self.duration
    expiry = limit
    return touches.time < limit ? .waitUntil(limit) : .fail(.tooSlow)
  }

  /// Follows a swipe that must go further than it took to recognize it.
  public mutating func track(_ touches: Touches) -> Proposal<Swipe> {
    guard let reach, var tracked else { return .finish(swipe(touches)) }
    tracked.update(touches)
    self.tracked = tracked
    let hasLifted = tracked.count < stroke.fingers
    if !hasLifted { travel += tracked.mean(touches) { $0.step } }
    let along = travel.dot(direction.unit)
    farthest = max(farthest, along)
    let lean = direction.degrees(from: travel)
    guard hasLifted || reach.moment == .reached else { return .wait }
    if along >= reach.distance, lean < touches.thresholds.greatestLean { return .finish(swipe(touches)) }
    guard hasLifted else { return .wait }
    if along >= reach.distance { return .fail(.offCourse(by: lean, from: direction.rawValue)) }
    return .fail(farthest >= reach.distance ? .takenBack : .tooShort)
  }

  private func swipe(_ touches: Touches) -> Swipe {
    Swipe(direction: direction, location: touches.centroid, velocity: touches.mean { $0.velocity })
  }
}

extension FailureReason {
  static let tooShort = FailureReason("they lifted short of the swipe's distance")
  static let takenBack = FailureReason("they came back before they lifted")
}
