/// The vertical or horizontal line along which fingers move.
public enum Axis: String, CaseIterable, Sendable {
  case vertical, horizontal

  /// The direction along this axis that a user expects to increase a value: up, or right.
  package var increasing: Direction { self == .vertical ? .up : .right }

  /// Returns the angle between `travel` and this axis, from 0 to 90 degrees.
  func degrees(from travel: Vector) -> Double {
    let turn = increasing.degrees(from: travel)
    return min(turn, 180 - turn)
  }
}

/// One of the four directions in which fingers can move on a surface.
public enum Direction: String, CaseIterable, Sendable {
  case up, down, left, right

  package var axis: Axis { self == .up || self == .down ? .vertical : .horizontal }

  /// A vector of one millimetre in this direction.
  public var unit: Vector {
    switch self {
    case .up: Vector(x: 0, y: -1)
    case .down: Vector(x: 0, y: 1)
    case .left: Vector(x: -1, y: 0)
    case .right: Vector(x: 1, y: 0)
    }
  }

  /// Returns the angle between `travel` and this direction, from 0 to 180 degrees.
  func degrees(from travel: Vector) -> Double { abs(unit.degrees(to: travel)) }
}

/// One of the four sides of a touchpad or touchscreen.
public enum Edge: String, CaseIterable, Sendable {
  case left, right, top, bottom

  /// The direction from this edge to the middle of the surface.
  public var inward: Direction {
    switch self {
    case .left: .right
    case .right: .left
    case .top: .down
    case .bottom: .up
    }
  }

  func distance(to position: Vector, on surface: Surface) -> Double {
    switch self {
    case .left: position.x
    case .right: surface.width - position.x
    case .top: position.y
    case .bottom: surface.height - position.y
    }
  }
}
