/// The on and off levels between which a toggle action switches a light. Each level can be configured
/// separately.
package struct LightSwitch: Equatable, Sendable {
  /// The earlier levels of a light, which a toggle restores.
  struct Memory {
    /// The position on the scale, from 0 to 1, below which a drag's level is too dim to remember as the on
    /// level. The position is about 3% of a panel's maximum.
    private static let dimPosition = 0.12

    /// The level that the light last had while it was on.
    var on: Int?
    /// The level from which the light was last switched on, until a drag moves it.
    var off: Int?

    /// Records the result of a drag or a step. If the light ended near the bottom, the level before the
    /// gesture is kept, so that the next toggle restores that level.
    mutating func note(_ dimmer: Dimmer) {
      guard dimmer.level != dimmer.firstLevel else { return }
      off = nil
      if dimmer.scale.position(of: dimmer.level) >= Self.dimPosition {
        on = dimmer.level
      } else if dimmer.scale.position(of: dimmer.firstLevel) >= Self.dimPosition {
        on = dimmer.firstLevel
      }
    }
  }

  /// The on level, in percent of the light's maximum. Nil stands for the level that the light last had while
  /// on.
  package var on: Double?
  /// The off level, in percent of the light's maximum. Nil stands for the lowest allowed level.
  package var off: Double?

  package init() {}

  /// Whether a light at `level` counts as off. Desktops and monitors round, so a light that was switched off may
  /// read back a little higher.
  func isOff(_ level: Int, on scale: LevelScale) -> Bool {
    let lowest = nominalOff(on: scale)
    let highest = on.map(scale.level(percent:)) ?? scale.ceiling
    return level <= lowest + min(scale.tolerance, max(highest - lowest, 0) / 4)
  }

  func offLevel(on scale: LevelScale, _ memory: Memory) -> Int {
    max(memory.off.flatMap { isOff($0, on: scale) ? $0 : nil } ?? 0, nominalOff(on: scale))
  }

  /// Returns the level to switch on to. With no remembered level, as after a restart, the light goes half way
  /// up its scale, because the highest level would dazzle a user who sits in the dark.
  func onLevel(on scale: LevelScale, _ memory: Memory) -> Int {
    if let on { return scale.level(percent: on) }
    if let level = memory.on, !isOff(level, on: scale) { return min(level, scale.ceiling) }
    let halfway = scale.level(at: (scale.position(of: nominalOff(on: scale)) + 1) / 2)
    return isOff(halfway, on: scale) ? scale.ceiling : halfway
  }

  private func nominalOff(on scale: LevelScale) -> Int { off.map(scale.level(percent:)) ?? scale.floor }
}
