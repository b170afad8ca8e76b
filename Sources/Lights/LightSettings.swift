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

  package init(_ kind: Light.Kind) {
    self.kind = kind
    minimum = kind == .backlight ? 1 : 0
  }
}
