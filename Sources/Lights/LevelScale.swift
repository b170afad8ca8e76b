import Glibc

/// Maps a light's levels to positions, in steps that look equal. Position 0 is the lowest allowed level (the
/// floor), and position 1 is the highest (the ceiling).
package struct LevelScale: Equatable {
  /// A light with this many levels or fewer gets a linear scale by default, because its first step is already
  /// a third of the way up a perceptual curve.
  private static let coarse = 16
  /// The fewest steps that a desktop rounds a level to. Plasma has 10,000, and may round twice.
  private static let desktopSteps = 5000

  let floor: Int
  let ceiling: Int
  /// Whether a level above the ceiling is never set, since some panels go dark there. The volume is the
  /// exception: a volume that the user has put above the ceiling comes down gradually.
  let isCeilingStrict: Bool
  /// By how many levels a light may read back differently from what was written.
  let tolerance: Int
  private let maximum: Double
  private let isPerceptual: Bool
  /// `base` is the lightness of the floor, and `span` is the difference in lightness from the floor to the
  /// ceiling.
  private var base = 0.0
  private var span = 1.0

  package init(_ light: Light, _ settings: LightSettings) {
    maximum = Double(light.maximum)
    // A backlight never goes below level 1, because a screen at 0 may be black, and its user could not see to
    // restore it.
    let lowest = max(Int((maximum * settings.minimum / 100).rounded(.up)), light.kind == .backlight ? 1 : 0)
    let highest = max(Int(maximum * settings.maximum / 100), lowest)
    ceiling = min(highest, max(Int(maximum * light.safePercent / 100), 1))
    floor = min(max(lowest, light.lowest), ceiling)
    tolerance =
      light.isSlow ? LightController.slowTolerance(outOf: light.maximum) : light.maximum / Self.desktopSteps
    isCeilingStrict = light.kind != .volume
    let isLinearPanel = light.kind == .backlight && !light.isNonLinear && light.maximum > Self.coarse
    isPerceptual = settings.curve == .auto ? isLinearPanel : settings.curve == .perceptual
    base = lightness(floor)
    span = max(lightness(ceiling) - base, .ulpOfOne.squareRoot())
  }

  /// Returns a level's position, which is below 0 or above 1 for a level outside the range.
  func position(of level: Int) -> Double { (lightness(level) - base) / span }

  func level(at position: Double) -> Int {
    let lightness = base + position * span
    let root = (lightness + 0.16) / 1.16
    let share = !isPerceptual ? lightness : lightness > 0.08 ? root * root * root : lightness * 2700 / 24389
    let level = Int((min(max(share, 0), Double(Light.boost)) * maximum).rounded())
    return isCeilingStrict ? min(level, ceiling) : level
  }

  /// The level at `percent` of the light's maximum, kept inside the range.
  func level(percent: Double) -> Int { min(max(Int((maximum * percent / 100).rounded()), floor), ceiling) }

  /// Returns a level's lightness from 0 to 1. On a perceptual scale, that is CIE 1976 L*.
  private func lightness(_ level: Int) -> Double {
    let share = Double(level) / maximum
    return !isPerceptual ? share : share > 216.0 / 24389 ? 1.16 * cbrt(share) - 0.16 : share * 24389 / 2700
  }
}
