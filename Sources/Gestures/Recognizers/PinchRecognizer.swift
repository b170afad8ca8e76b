/// The position and spread of a pinch, which its events carry.
public struct Pinch: Equatable, Sendable {
  /// The centre of the fingers.
  public var location: Vector
  /// The fingers' spread, relative to their spread when the pinch began.
  public var scale: Double
  /// The millimetres by which the fingers' spread has grown since the pinch began. The value is negative if
  /// it has shrunk.
  public var distance: Double

  /// Creates a pinch value, for example to test a listener.
  public init(location: Vector, scale: Double, distance: Double) {
    self.location = location
    self.scale = scale
    self.distance = distance
  }
}

/// Recognizes two or more fingers that move apart or together. The gesture is continuous.
public struct PinchRecognizer: Recognizer {
  /// Whether a pinch starts with the fingers moving together (`in`) or apart (`out`).
  public enum Sense: String, CaseIterable, Sendable {
    case `in`, out
  }

  package var shape: Deformation
  private let sense: Sense?

  /// Recognizes `fingers` fingers that start to pinch in the given `sense`, or in either sense if it is nil.
  ///
  /// The gesture fails if the fingers mostly turn, unless `toleratesRotation` is set. Set it when the pinch
  /// is simultaneous with a rotation.
  public init(_ sense: Sense? = nil, fingers: Int = 2, toleratesRotation: Bool = false) {
    self.sense = sense
    shape = Deformation(fingers: fingers, kind: .stretch, isTolerant: toleratesRotation)
  }

  /// Begins the pinch once the change of spread outweighs the fingers' other movement.
  public mutating func recognize(_ touches: Touches) -> Proposal<Pinch> {
    shape.awaitStart(touches, sign: sense.map { $0 == .out ? .plus : .minus }) ?? .update(Self.pinch(shape))
  }

  /// Follows the spread until a finger lifts.
  public mutating func track(_ touches: Touches) -> Proposal<Pinch> {
    shape.track(touches, value: Self.pinch)
  }

  private static func pinch(_ shape: Deformation) -> Pinch {
    Pinch(location: shape.location, scale: shape.scale, distance: shape.stretch)
  }
}
