/// Converts finger travel into a light's level, like a slider with a stop at each end.
struct Dimmer {
  /// The millimetres that the fingers must move back before a reversal counts, so that trembling fingers
  /// cause no writes. Resting fingers in recordings jitter by about 0.1 mm.
  private static let hysteresis = 0.3

  let scale: LevelScale
  let firstLevel: Int
  private(set) var level: Int
  /// The starting position on the scale, from 0 to 1.
  let origin: Double
  /// The current position on the scale. It is kept as a fraction, so that movements too small for a light
  /// with few levels still add up.
  private var position: Double
  private var isRising: Bool?
  private var slack = 0.0

  init(_ scale: LevelScale, from level: Int) {
    self.scale = scale
    firstLevel = level
    self.level = level
    // A light that starts below the lowest allowed level rises from that level.
    position = max(scale.position(of: level), 0)
    origin = min(position, 1)
  }

  /// Follows `distance` millimetres of a gesture whose whole range is `travel`.
  mutating func follow(_ distance: Double, of travel: Double, in groupState: GroupDimmingState) {
    guard distance != 0, distance.isFinite else { return }
    let forwards = isRising ?? (distance > 0) ? 1.0 : -1.0
    let reach = distance * forwards - slack
    if reach >= 0 {
      isRising = forwards > 0
      slack = 0
      move(by: reach * forwards / travel, among: groupState.origins)
    } else if -reach > Self.hysteresis {
      isRising = forwards < 0
      slack = 0
      move(by: (reach + Self.hysteresis) * forwards / travel, among: groupState.origins)
    } else {
      slack = -reach
    }
  }

  /// Changes the level by a fraction of the range, and by at least one level unless the light is at the end
  /// of its range.
  mutating func step(by share: Double) {
    let start = level
    move(by: share, among: nil)
    if level == start, share > 0, level < scale.ceiling { level += 1 }
    if level == start, share < 0, level > scale.floor { level -= 1 }
  }

  /// Moves the position by `share`. The position continues past an end of the range until the whole group has
  /// reached that end, which keeps the offsets between the lights. A level that starts outside the range
  /// never moves against the fingers to get into the range.
  private mutating func move(by share: Double, among origins: ClosedRange<Double>?) {
    let top = 1 + origin - (origins?.lowerBound ?? origin)
    let bottom = origin - (origins?.upperBound ?? origin)
    if share > 0, level <= scale.ceiling {
      position = min(position + share, top)
      level = max(min(scale.level(at: position), scale.ceiling), level)
    } else if share < 0, level >= scale.floor {
      position = max((scale.isCeilingStrict ? min(position, top) : position) + share, bottom)
      level = max(min(scale.level(at: position), level), scale.floor)
    }
  }
}
