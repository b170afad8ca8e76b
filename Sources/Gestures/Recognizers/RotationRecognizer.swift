/// Where a rotation stands.
public struct Rotation: Equatable, Sendable {
  /// The centre of the fingers.
  public var location: Vector
  /// Degrees turned clockwise since the rotation began. It keeps counting past a full turn.
  public var angle: Double
  /// Millimetres that opposite fingers have moved round each other, with the sign of `angle`.
  public var distance: Double

  /// Creates a value, as for a test of a listener.
  public init(location: Vector, angle: Double, distance: Double) {
    self.location = location
    self.angle = angle
    self.distance = distance
  }
}

/// Two or more fingers that turn round their centre. It is continuous.
public struct RotationRecognizer: Recognizer {
  /// The way a rotation sets off.
  public enum Sense: String, CaseIterable, Sendable {
    case clockwise, counterclockwise
  }

  private var shape: Deformation
  private let sense: Sense?

  /// Recognizes `fingers` fingers that set off in `sense`, or either way if it is nil.
  ///
  /// It fails if the fingers mostly pinch, unless it `toleratesPinch`, as it should when it is
  /// simultaneous with a pinch.
  public init(_ sense: Sense? = nil, fingers: Int = 2, toleratesPinch: Bool = false) {
    self.sense = sense
    shape = Deformation(fingers: fingers, kind: .turn, isTolerant: toleratesPinch)
  }

  /// The same recognizer, whose distances also count the movement before the begin.
  package var countingHeadStart: Self {
    var recognizer = self
    recognizer.shape.countsHeadStart = true
    return recognizer
  }

  /// Begins once the turn outweighs other movement.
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
