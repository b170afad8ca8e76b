/// A line of travel.
public enum Axis: String, CaseIterable, Sendable {
  case vertical, horizontal

  /// The way in which travel along this axis counts as positive for a user: up, or right.
  package var increasing: Direction { self == .vertical ? .up : .right }

  /// How far `travel` leans from this axis, from 0 to 90.
  func degrees(from travel: Vector) -> Double {
    let turn = increasing.degrees(from: travel)
    return min(turn, 180 - turn)
  }
}

/// A way to travel.
public enum Direction: String, CaseIterable, Sendable {
  case up, down, left, right

  package var axis: Axis { self == .up || self == .down ? .vertical : .horizontal }

  /// One millimetre this way.
  public var unit: Vector {
    switch self {
    case .up: Vector(x: 0, y: -1)
    case .down: Vector(x: 0, y: 1)
    case .left: Vector(x: -1, y: 0)
    case .right: Vector(x: 1, y: 0)
    }
  }

  /// How far `travel` leans from this direction, from 0 to 180.
  func degrees(from travel: Vector) -> Double { abs(unit.degrees(to: travel)) }
}

/// A side of a surface.
public enum Edge: String, CaseIterable, Sendable {
  case left, right, top, bottom

  /// The way from this edge to the middle of the surface.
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
