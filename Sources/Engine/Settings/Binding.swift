import Gestures

/// A `[gesture.NAME]` table: a gesture and what it does.
package struct Binding: Equatable, Sendable {
  struct Link: Equatable, Sendable {
    var kind: Relation.Kind
    var other: String
  }

  package var name: String
  package var isEnabled = true
  package var fingers: Int
  package var shape: Shape
  package var action: Action
  var links: [Link] = []

  static let dimmer = Binding(
    name: "brightness", fingers: 3, shape: .drag(.vertical), action: Action(.brightness))

  package var summary: String { "\(fingers)-finger \(shape.summary)" }

  /// Whether either binding declares how it stands to the other.
  func isLinked(to other: Binding) -> Bool {
    links.contains { $0.other == other.name } || other.links.contains { $0.other == name }
  }
}

/// What the fingers do.
package enum Shape: Equatable, Sendable {
  case tap(count: Int)
  case longPress(Duration)
  case swipe(Direction)
  case drag(Axis)
  case pinch(PinchRecognizer.Sense?)
  case rotate(RotationRecognizer.Sense?)
  case edge(Edge, Axis)

  /// Whether the gesture has a distance for an action to follow.
  var isContinuous: Bool {
    switch self {
    case .tap, .longPress, .swipe: false
    case .drag, .pinch, .rotate, .edge: true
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

  /// Whether one movement of the same fingers can be both.
  func overlaps(_ other: Shape) -> Bool {
    switch (self, other) {
    case (.longPress, .longPress): true
    case (.drag(let axis), .swipe(let direction)), (.swipe(let direction), .drag(let axis)):
      direction.axis == axis
    case (.pinch(nil), .pinch), (.pinch, .pinch(nil)), (.rotate(nil), .rotate), (.rotate, .rotate(nil)): true
    default: self == other
    }
  }
}

/// What a gesture does.
package struct Action: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case brightness
    case keyboardBacklight = "keyboard-backlight"
    case volume, keys, toggle, command
  }

  package var kind: Kind
  /// Millimetres for the whole range; nil suits it to the surface.
  var travel: Double?
  var invert = false
  /// Percent of the range for a one-shot gesture; nil is a tenth, in the gesture's direction.
  var step: Double?
  var keys: [Key] = []
  /// For travel down, left, inwards or anticlockwise.
  var reverseKeys: [Key] = []
  /// Millimetres between repeats; nil acts once.
  var repeatDistance: Double?
  /// The light to dim or toggle.
  package var light: LightSettings?
  /// The toggle's two levels in percent; nil means the earlier level, and the light's minimum.
  var onLevel: Double?
  var offLevel: Double?

  init(_ kind: Kind) {
    self.kind = kind
    if kind == .brightness { light = LightSettings(.backlight) }
    if kind == .volume {
      (keys, reverseKeys) = ([Key(name: "KEY_VOLUMEUP", code: 115)], [Key(name: "KEY_VOLUMEDOWN", code: 114)])
    }
  }

  /// Every key that the action may press.
  package var allKeys: [Key] { keys + reverseKeys }
}

/// A key of the virtual keyboard.
package struct Key: Hashable, Sendable {
  package let name: String
  package let code: UInt16
}
