import Text

/// Which lights to use, and how.
package struct LightSettings: Equatable, Sendable {
  package enum Curve: String, CaseIterable, Sendable {
    case auto, perceptual, linear
  }

  package enum Screens: String, CaseIterable, Sendable {
    /// The built-in panels while one is lit, and otherwise the monitors.
    case auto
    case all
    case builtIn = "built-in"
  }

  /// The most lights that move together: more than a desk has screens, and far fewer than a keyboard has keys.
  package static let groupLimit = 16

  package var kind: Light.Kind
  /// Names or globs. With none, `screens` decides.
  package var devices: [String] = []
  package var screens = Screens.auto
  /// Whether `devices` may select no monitor, because a user named them and the system's `screens` forbids monitors.
  package var excludesMonitors = false
  /// Percent of the light's maximum.
  package var minimum: Double
  package var maximum = 100.0
  package var curve = Curve.auto

  package init(_ kind: Light.Kind) {
    self.kind = kind
    minimum = kind == .backlight ? 1 : 0
  }

  /// Whether the range was surely written from 0 to 1. Taken as percentages, it would all but black the screen.
  package var looksLikeShares: Bool { maximum <= 1 }

  /// Why nothing may be moved by these settings, if so.
  package var configError: String? {
    looksLikeShares ? "max is \(maximum.plain)%; write percentages, such as 80" : nil
  }
}
