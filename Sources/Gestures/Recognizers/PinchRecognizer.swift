/// Where a pinch stands.
public struct Pinch: Equatable, Sendable {
  /// The centre of the fingers.
  public var location: Vector
  /// The fingers' spread, relative to their spread when the pinch began.
  public var scale: Double
  /// Millimetres by which that spread has grown; negative when it has shrunk.
  public var distance: Double

  /// Creates a value, as for a test of a listener.
  public init(location: Vector, scale: Double, distance: Double) {
    self.location = location
    self.scale = scale
    self.distance = distance
  }
}

/// Two or more fingers that move apart or together. It is continuous.
public struct PinchRecognizer: Recognizer {
  /// The way a pinch sets off.
  public enum Sense: String, CaseIterable, Sendable {
    case `in`, out
  }

  private var shape: Deformation
  private let sense: Sense?

  /// Recognizes `fingers` fingers that set off in `sense`, or either way if it is nil.
  ///
  /// It fails if the fingers mostly turn, unless it `toleratesRotation`, as it should when it is
  /// simultaneous with a rotation.
  public init(_ sense: Sense? = nil, fingers: Int = 2, toleratesRotation: Bool = false) {
    self.sense = sense
    shape = Deformation(fingers: fingers, kind: .stretch, isTolerant: toleratesRotation)
  }

  /// The same recognizer, whose distances also count the movement before the begin.
  package var countingHeadStart: Self {
    var recognizer = self
    recognizer.shape.countsHeadStart = true
    return recognizer
  }

  /// Begins once the change of spread outweighs other movement.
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
