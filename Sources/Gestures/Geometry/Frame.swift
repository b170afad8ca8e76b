/// The thing that is touched.
public struct Surface: Hashable, Sendable {
  /// Whether fingers touch the picture itself.
  public enum Kind: String, CaseIterable, Sendable {
    case touchpad, touchscreen
  }

  /// Pad or screen.
  public var kind: Kind
  /// The width in millimetres.
  public var width: Double
  /// The height in millimetres.
  public var height: Double

  /// Describes a surface of the given size in millimetres.
  public init(_ kind: Kind, width: Double, height: Double) {
    self.kind = kind
    self.width = width
    self.height = height
  }

  /// Millimetres from the nearest edge; negative outside.
  package func depth(of point: Vector) -> Double {
    min(min(point.x, width - point.x), min(point.y, height - point.y))
  }
}

/// One finger whose position is known.
public struct Contact: Hashable, Sendable {
  /// Any number that stays the same until the finger lifts.
  public var id: Int
  /// Where the finger is.
  public var position: Vector
  /// Its size and its pressure, each scaled so that a palm reaches 1. Zero where the device does not say.
  package var sizeAndPressure = SIMD2<Float>.zero

  /// Describes a finger at a position in millimetres.
  public init(id: Int, x: Double, y: Double) {
    self.id = id
    position = Vector(x: x, y: y)
  }
}

/// Everything that touches a surface at one moment. A frame with no fingers is a lift.
public struct Frame: Hashable, Sendable {
  /// When the hardware saw it.
  public var time: Instant
  /// The located fingers, in any order.
  public var contacts: [Contact]
  /// Fingers that the hardware counts but cannot locate.
  public var unlocatedFingers: Int
  /// Whether a physical button is pressed.
  public var isButtonDown: Bool

  /// Describes one hardware report.
  public init(
    at time: Instant, contacts: [Contact] = [], unlocatedFingers: Int = 0, isButtonDown: Bool = false
  ) {
    self.time = time
    self.contacts = contacts
    self.unlocatedFingers = unlocatedFingers
    self.isButtonDown = isButtonDown
  }

  package var fingerCount: Int { contacts.count + unlocatedFingers }
}
