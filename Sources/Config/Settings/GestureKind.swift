import Gestures

/// The type of movement that a gesture consists of, with its direction or other parameters.
package enum GestureKind: Equatable, Sendable {
  case tap(count: Int)
  case longPress(Duration)
  case swipe(Direction)
  case drag(Axis)
  case pinch(PinchRecognizer.Sense?)
  case rotate(RotationRecognizer.Sense?)
  case edge(Edge, Axis)

  /// Whether the gesture has a distance for an action to follow.
  package var isContinuous: Bool {
    switch self {
    case .tap, .longPress, .swipe: false
    case .drag, .pinch, .rotate, .edge: true
    }
  }

  /// Whether the fingers move across the surface during the gesture.
  package var isMoving: Bool {
    switch self {
    case .tap, .longPress: false
    case .swipe, .drag, .pinch, .rotate, .edge: true
    }
  }

  /// Whether the gesture can start in only one direction.
  var isOneWay: Bool {
    switch self {
    case .pinch(let sense): sense != nil
    case .rotate(let sense): sense != nil
    case .edge(let edge, let axis): axis == edge.inward.axis
    case .tap, .longPress, .swipe, .drag: false
    }
  }

  package var axis: Axis? {
    switch self {
    case .swipe(let direction): direction.axis
    case .drag(let axis), .edge(_, let axis): axis
    case .tap, .longPress, .pinch, .rotate: nil
    }
  }

  var summary: String {
    switch self {
    case .tap(let count): ["tap", "double tap", "triple tap"][min(max(count, 1), 3) - 1]
    case .longPress: "long press"
    case .swipe(let direction): "swipe \(direction.rawValue)"
    case .drag(let axis): "\(axis.rawValue) drag"
    case .pinch(let sense): "pinch" + (sense.map { " \($0.rawValue)" } ?? "")
    case .rotate(let sense): (sense.map { "\($0.rawValue) " } ?? "") + "rotation"
    case .edge(let edge, let axis):
      "drag \(axis == edge.inward.axis ? "from" : "along") the \(edge.rawValue) edge"
    }
  }

  /// Returns whether one movement of the same fingers can match both kinds of gesture.
  func overlaps(_ other: GestureKind) -> Bool {
    switch (self, other) {
    case (.longPress, .longPress): true
    case (.drag(let axis), .swipe(let direction)), (.swipe(let direction), .drag(let axis)):
      direction.axis == axis
    case (.pinch(nil), .pinch), (.pinch, .pinch(nil)), (.rotate(nil), .rotate), (.rotate, .rotate(nil)): true
    default: self == other
    }
  }
}
