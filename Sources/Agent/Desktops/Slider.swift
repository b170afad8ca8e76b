/// Converts between a light's levels and the position of a desktop's brightness slider. The slider's range is
/// narrower than the light's, because level 0 may switch a panel off.
struct Slider {
  private let lowest: Double
  private let span: Double

  /// Creates a slider from the light's levels at the slider's two ends.
  init(from lowest: Int, to highest: Int) {
    self.lowest = Double(lowest)
    span = max(Double(highest) - Double(lowest), 1)
  }

  /// Returns the slider's position for a level, from 0 to 1.
  func position(of level: Double) -> Double { min(max((level - lowest) / span, 0), 1) }

  /// Returns the level at a position. The level is not rounded, because each desktop rounds differently. A
  /// position of NaN counts as 0.
  func level(at position: Double) -> Double { lowest + span * (position > 0 ? min(position, 1) : 0) }
}
