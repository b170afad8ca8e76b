import Gestures
import Glibc

/// Everything that the config file says. The initial value is what an empty file means.
package struct Settings: Equatable, Sendable {
  /// Globs for the names of devices to leave alone.
  package var ignored: [String] = []
  /// For devices that no table matches.
  package var defaults = Profile()
  package var deviceTables: [DeviceTable] = []

  package init() {}

  /// The first table that matches a device.
  func table(for name: String, kind: Surface.Kind) -> DeviceTable? {
    deviceTables.first { name.matches(glob: $0.match) && $0.kind ?? kind == kind }
  }

  package func profile(for name: String, kind: Surface.Kind) -> Profile {
    table(for: name, kind: kind)?.profile ?? defaults
  }

  package func ignores(_ name: String) -> Bool { ignored.contains { name.matches(glob: $0) } }

  /// The actions that some device may come to perform.
  package var actions: [Action] {
    ([defaults] + deviceTables.map(\.profile)).flatMap(\.bindings).filter(\.isEnabled).map(\.action)
  }
}

/// The settings that hold for one device.
package struct Profile: Equatable, Sendable {
  package var suppress = true
  /// Nil follows the desktop.
  package var rotation: ScreenRotation?
  package var landingDelay = Thresholds().straggler
  package var backlight = LightSettings(.backlight)
  package var keyboardBacklight = LightSettings(.keyboard)
  package var bindings = [Binding.dimmer]
  package var thresholds = Thresholds()
}

/// A `[device.NAME]` table, merged with the defaults.
package struct DeviceTable: Equatable, Sendable {
  var name: String
  var match: String
  var kind: Surface.Kind?
  var profile: Profile
}

/// Degrees clockwise from the top of a panel to the top of its picture.
package enum ScreenRotation: Int, CaseIterable, Sendable {
  case none = 0
  case quarter = 90
  case half = 180
  case threeQuarters = 270

  /// From an orientation as iio-sensor-proxy names it.
  package init(orientation: String) {
    self = ["right-up": .quarter, "bottom-up": .half, "left-up": .threeQuarters][orientation] ?? .none
  }

  func turn(_ panel: Surface) -> Surface {
    self == .none || self == .half ? panel : Surface(panel.kind, width: panel.height, height: panel.width)
  }

  /// A position on the panel, as seen from the picture.
  func turn(_ point: Vector, on panel: Surface) -> Vector {
    switch self {
    case .none: point
    case .quarter: Vector(x: point.y, y: panel.width - point.x)
    case .half: Vector(x: panel.width - point.x, y: panel.height - point.y)
    case .threeQuarters: Vector(x: panel.height - point.y, y: point.x)
    }
  }
}

/// Which light to use, and how.
package struct LightSettings: Equatable, Sendable {
  package enum Curve: String, CaseIterable, Sendable {
    case auto, perceptual, linear
  }

  package var kind: Light.Kind
  /// A name or glob; nil chooses the best.
  package var device: String?
  /// Percent of the light's maximum.
  package var minimum: Double
  package var maximum = 100.0
  package var curve = Curve.auto

  package init(_ kind: Light.Kind) { (self.kind, minimum) = (kind, kind == .backlight ? 1 : 0) }
}

extension String {
  /// Matches as a shell does, in any letter case. A name with brackets in it also matches itself.
  func matches(glob: String) -> Bool { self == glob || fnmatch(glob.lowercased(), lowercased(), 0) == 0 }
}
