/// The two sides of a light's on/off switch. Each is a replaceable part.
package struct LightSwitch: Equatable, Sendable {
  /// Percent of the light's maximum; nil is the level that it last had while on.
  package var on: Double?
  /// Percent of the light's maximum; nil is the floor.
  package var off: Double?

  package init() {}

  func offLevel(on scale: LevelScale) -> Int { off.map(scale.level(percent:)) ?? scale.floor }

  func onLevel(on scale: LevelScale, remembered: Int?) -> Int {
    on.map(scale.level(percent:)) ?? min(remembered ?? .max, scale.ceiling)
  }
}
