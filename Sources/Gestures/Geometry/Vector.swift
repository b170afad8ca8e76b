import Glibc

/// A position or displacement in millimetres, or a velocity in millimetres a second.
///
/// Positions count from the top left corner: `x` grows to the right and `y` downwards.
public struct Vector: Hashable, Sendable {
  /// The horizontal component, which grows to the right.
  public var x: Double
  /// The vertical component, which grows downwards.
  public var y: Double

  /// Creates a vector from its components.
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  /// The vector of length zero.
  public static let zero = Vector(x: 0, y: 0)

  /// The Euclidean length.
  public var length: Double { dot(self).squareRoot() }

  /// The sum of two vectors.
  public static func + (a: Vector, b: Vector) -> Vector { Vector(x: a.x + b.x, y: a.y + b.y) }
  /// The displacement from `b` to `a`.
  public static func - (a: Vector, b: Vector) -> Vector { Vector(x: a.x - b.x, y: a.y - b.y) }
  /// The vector scaled by `factor`.
  public static func * (a: Vector, factor: Double) -> Vector { Vector(x: a.x * factor, y: a.y * factor) }
  /// Adds `b` to `a`.
  public static func += (a: inout Vector, b: Vector) { a = a + b }

  /// Returns the dot product. If `other` is a unit vector, that is the length of this vector in its
  /// direction.
  public func dot(_ other: Vector) -> Double { x * other.x + y * other.y }

  /// Returns the clockwise angle from this vector to `other`, from -180 to 180 degrees.
  func degrees(to other: Vector) -> Double { atan2(x * other.y - y * other.x, dot(other)) * 180 / .pi }
}
