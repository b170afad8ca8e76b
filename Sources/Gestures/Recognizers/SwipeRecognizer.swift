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

  var stroke: Stroke
  private let direction: Direction
  private var expiry: Instant?

  /// Recognizes `fingers` fingers that go in `direction`.
  public init(_ direction: Direction, fingers: Int = 1) {
    self.direction = direction
    stroke = Stroke(fingers: fingers, course: .towards(direction))
  }

  /// Ends once the fingers have gone far enough, soon enough.
  public mutating func recognize(_ touches: Touches) -> Proposal<Swipe> {
    if let proposal: Proposal<Swipe> = stroke.awaitStart(touches) { return proposal }
    let distance = stroke.fingers < 3 ? Self.distance : Self.wholeHandDistance
    if touches.located.allSatisfy({ $0.jointTravel.dot(direction.unit) >= distance / 2 }),
      touches.mean({ $0.jointTravel }).dot(direction.unit) >= distance
    {
      return .finish(
        Swipe(direction: direction, location: touches.centroid, velocity: touches.mean { $0.velocity }))
    }
    let limit = expiry ?? touches.time + Self.duration
    expiry = limit
    return touches.time < limit ? .waitUntil(limit) : .fail(.tooSlow)
  }
}
