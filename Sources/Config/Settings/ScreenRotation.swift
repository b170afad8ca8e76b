import Gestures

/// The rotation of a screen, in degrees clockwise from the top of the panel to the top of its picture.
package enum ScreenRotation: Int, CaseIterable, Sendable {
  case none = 0
  case quarter = 90
  case half = 180
  case threeQuarters = 270

  /// The direction on the panel that the user sees as down.
  package var down: Direction {
    switch self {
    case .none: .down
    case .quarter: .left
    case .half: .up
    case .threeQuarters: .right
    }
  }

  package func turn(_ panel: Surface) -> Surface {
    self == .none || self == .half ? panel : Surface(panel.kind, width: panel.height, height: panel.width)
  }

  /// Converts a frame from the panel's coordinates to those of the rotated picture. The result overwrites
  /// `turned`, whose storage is reused.
  package func turn(_ frame: Frame, on panel: Surface, into turned: inout Frame) {
    turned.contacts.removeAll(keepingCapacity: true)
    for var contact in frame.contacts {
      contact.position = turn(contact.position, on: panel)
      turned.contacts.append(contact)
    }
    turned.time = frame.time
    turned.unlocatedFingers = frame.unlocatedFingers
    turned.isButtonDown = frame.isButtonDown
  }

  /// Converts a point from the coordinates of the rotated picture to those of the panel.
  package func turnBack(_ point: Vector, on panel: Surface) -> Vector {
    (ScreenRotation(rawValue: 360 - rawValue) ?? .none).turn(point, on: turn(panel))
  }

  private func turn(_ point: Vector, on panel: Surface) -> Vector {
    switch self {
    case .none: point
    case .quarter: Vector(x: point.y, y: panel.width - point.x)
    case .half: Vector(x: panel.width - point.x, y: panel.height - point.y)
    case .threeQuarters: Vector(x: panel.height - point.y, y: point.x)
    }
  }
}
