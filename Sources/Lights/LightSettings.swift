import Text

/// The settings for one kind of light: which devices to use, their range of levels, and their curve.
package struct LightSettings: Equatable, Sendable {
  /// How finger travel maps to levels: in steps that look equal, in linear steps, or as suits the light.
  package enum Curve: String, CaseIterable, Sendable {
    case auto, perceptual, linear
  }

  /// Which screens a brightness gesture changes when the config names no device.
  package enum Screens: String, CaseIterable, Sendable {
    /// Use the built-in panels while one of them is lit, and otherwise the monitors.
    case auto
    case all
    case builtIn = "built-in"
  }

  /// The maximum number of lights that change together. It is more than a desk has screens, and far fewer
  /// than a keyboard has keys.
  package static let groupLimit = 16

  package var kind: Light.Kind
  /// The names or globs of the lights to use. If the list is empty, `screens` decides.
  package var devices: [String] = []
  package var screens = Screens.auto
  /// Whether monitors are excluded from `devices`, because a personal file set that list and the system's
  /// `screens` forbids monitors.
  package var excludesMonitors = false
  /// The lowest level to set, in percent of the light's maximum.
  package var minimum: Double
  package var maximum = 100.0
  package var curve = Curve.auto

  package init(_ kind: Light.Kind) {
    self.kind = kind
    minimum = kind == .backlight ? 1 : 0
  }

  /// Whether the range was evidently written as fractions from 0 to 1. Taken as percentages, such a range
  /// would leave the screen almost black.
  package var looksLikeShares: Bool { maximum <= 1 }

  /// The mistake in these settings that keeps them from changing any light, or nil if there is none.
  package var configError: String? {
    looksLikeShares ? "max is \(maximum.plain)%; write percentages, such as 80" : nil
  }
}
