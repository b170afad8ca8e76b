/// A desktop's slider, whose ends are not a light's: it stops short of 0, which may switch a panel off.
struct Slider {
  private let lowest: Double
  private let span: Double

  /// The levels at its two ends.
  init(from lowest: Int, to highest: Int) {
    self.lowest = Double(lowest)
    span = max(Double(highest) - Double(lowest), 1)
  }

  /// From 0 to 1.
  func position(of level: Double) -> Double { min(max((level - lowest) / span, 0), 1) }

  /// It is not rounded, as each desktop has its own way. A position that is no number counts as 0.
  func level(at position: Double) -> Double { lowest + span * (position > 0 ? min(position, 1) : 0) }
}
