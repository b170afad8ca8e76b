/// A completed swipe.
public struct Swipe: Equatable, Sendable {
  /// The way it went.
  public var direction: Direction
  /// The centre of the fingers.
  public var location: Vector
  /// The fingers' velocity.
  public var velocity: Vector

  /// Creates a value, as for a test of a listener.
  public init(direction: Direction, location: Vector, velocity: Vector) {
    self.direction = direction
    self.location = location
    self.velocity = velocity
  }
}

/// Fingers that move briskly one way. It is one-shot, and ends without waiting for the lift.
public struct SwipeRecognizer: Recognizer {
  /// Millimetres that make a swipe: clear of a nudge, and within reach on the smallest pads.
  package static let distance = 8.0
  /// The same for three or more fingers, which do not scroll. Recorded swipes of three are as short as 4.3.
  private static let wholeHandDistance = 4.0
  /// The time to cover the distance once the direction is clear. For two fingers that is 15 mm a second.
  package static let duration = Duration.milliseconds(400)

  /// With a reach, the swipe begins where it would have ended, which takes the touch as early. It then ends
  /// if it gets that far, and is cancelled if not.
  package var reach: Reach?
  /// Whether the swipe stays undecided until it has its reach, so that a shorter swipe can wait for it to fail.
  package var hasShorterRival = false
  var stroke: StrokeDetector
  private let direction: Direction
  private var expiry: Instant?
  /// Set once the stroke has been recognized as a swipe.
  private var tracked: TrackedFingers?
  /// The fingers' travel, and the most of it that lay along the direction.
  private var travel = Vector.zero
  private var farthest = 0.0

  /// Millimetres after which a swipe of so many fingers is one.
  package static func distance(fingers: Int) -> Double { fingers < 3 ? distance : wholeHandDistance }

  /// Recognizes `fingers` fingers that go in `direction`.
  public init(_ direction: Direction, fingers: Int = 1) {
    self.direction = direction
    stroke = StrokeDetector(fingers: fingers, course: .towards(direction))
  }

  /// Ends once the fingers have gone far enough, soon enough.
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
