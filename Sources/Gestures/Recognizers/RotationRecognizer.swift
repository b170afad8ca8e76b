/// The position and angle of a rotation, which its events carry.
public struct Rotation: Equatable, Sendable {
  /// The centre of the fingers.
  public var location: Vector
  /// The degrees turned clockwise since the rotation began. The angle keeps counting past a full turn.
  public var angle: Double
  /// The millimetres that opposite fingers have moved round each other, with the sign of `angle`.
  public var distance: Double

  /// Creates a rotation value, for example to test a listener.
  public init(location: Vector, angle: Double, distance: Double) {
    self.location = location
    self.angle = angle
    self.distance = distance
  }
}

/// Recognizes two or more fingers that turn round their centre. The gesture is continuous.
public struct RotationRecognizer: Recognizer {
  /// The direction in which a rotation starts.
  public enum Sense: String, CaseIterable, Sendable {
    case clockwise, counterclockwise
  }

  package var shape: Deformation
  private let sense: Sense?

  /// Recognizes `fingers` fingers that start to turn in the given `sense`, or in either sense if it is nil.
  ///
  /// The gesture fails if the fingers mostly pinch, unless `toleratesPinch` is set. Set it when the rotation
  /// is simultaneous with a pinch.
  public init(_ sense: Sense? = nil, fingers: Int = 2, toleratesPinch: Bool = false) {
    self.sense = sense
    shape = Deformation(fingers: fingers, kind: .turn, isTolerant: toleratesPinch)
  }

  /// Begins the rotation once the turn outweighs the fingers' other movement.
  public mutating func recognize(_ touches: Touches) -> Proposal<Rotation> {
    shape.awaitStart(touches, sign: sense.map { $0 == .clockwise ? .plus : .minus })
      ?? .update(Self.rotation(shape))
  }

  /// Follows the turn until a finger lifts.
  public mutating func track(_ touches: Touches) -> Proposal<Rotation> {
    shape.track(touches, value: Self.rotation)
  }

  private static func rotation(_ shape: Deformation) -> Rotation {
    Rotation(location: shape.location, angle: shape.angle, distance: shape.arc)
  }
}
