/// A touchpad or touchscreen, and its size.
public struct Surface: Hashable, Sendable {
  /// The kind of device: a touchscreen, on which fingers touch the picture itself, or a touchpad.
  public enum Kind: String, CaseIterable, Sendable {
    case touchpad, touchscreen
  }

  /// Whether the surface is a touchpad or a touchscreen.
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

  /// Returns the distance in millimetres from `point` to the nearest edge, which is negative outside the
  /// surface.
  package func depth(of point: Vector) -> Double {
    min(min(point.x, width - point.x), min(point.y, height - point.y))
  }
}

/// One finger whose position is known.
public struct Contact: Hashable, Sendable {
  /// A number that identifies the finger, and stays the same until the finger lifts.
  public var id: Int
  /// The finger's position, in millimetres from the top left corner.
  public var position: Vector
  /// The contact's size (`x`) and pressure (`y`), each scaled so that a palm reaches 1. A value is zero if
  /// the device does not report it.
  package var sizeAndPressure = SIMD2<Float>.zero

  /// Describes a finger at a position in millimetres.
  public init(id: Int, x: Double, y: Double) {
    self.id = id
    position = Vector(x: x, y: y)
  }
}

/// Everything that touches a surface at one moment. A frame with no fingers says that all fingers have
/// lifted.
public struct Frame: Hashable, Sendable {
  /// The time at which the hardware reported the frame.
  public var time: Instant
  /// The fingers whose positions are known, in any order.
  public var contacts: [Contact]
  /// The number of further fingers that the hardware counts but cannot locate.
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
