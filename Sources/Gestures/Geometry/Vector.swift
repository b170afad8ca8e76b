import Glibc

/// A position or displacement in millimetres, or a velocity in millimetres a second.
///
/// Positions count from the top left corner: `x` grows to the right and `y` downwards.
public struct Vector: Hashable, Sendable {
  /// The rightward part.
  public var x: Double
  /// The downward part.
  public var y: Double

  /// Creates a vector from its parts.
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  /// No displacement.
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

  /// The dot product: with a unit vector, how far this one goes that way.
  public func dot(_ other: Vector) -> Double { x * other.x + y * other.y }

  /// The clockwise turn from this direction to `other`, from -180 to 180.
  func degrees(to other: Vector) -> Double { atan2(x * other.y - y * other.x, dot(other)) * 180 / .pi }
}
