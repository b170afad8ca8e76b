import Gestures

/// A light on its way between on and off, which can be reversed.
struct Fade {
  /// Seconds for a whole fade, as for a switch in UIKit.
  private static let duration = 0.25

  private let scale: LevelScale
  private let on: Int
  private let off: Int
  var isRising: Bool
  /// From 0 at off to 1 at on.
  private var progress: Double
  /// When it last moved; nil before its first step.
  private var time: Instant?

  /// Sets off towards the side of the switch that `level` is not on.
  init(_ sides: LightSwitch, on scale: LevelScale, from level: Int, _ memory: LightSwitch.Memory) {
    self.scale = scale
    isRising = sides.isOff(level, on: scale)
    on = isRising ? max(sides.onLevel(on: scale, memory), level) : level
    off = isRising ? level : sides.offLevel(on: scale, memory)
    progress = isRising ? 0 : 1
  }

  var isDone: Bool { progress == (isRising ? 1 : 0) }

  var destination: Int { isRising ? on : off }

  var level: Int {
    if isDone { return destination }
    let (low, high) = (scale.position(of: off), scale.position(of: on))
    return min(max(scale.level(at: low + (high - low) * progress), off), on)
  }

  mutating func advance(to now: Instant) {
    let step = max(now.seconds(since: time ?? now), 0) / Self.duration
    progress = min(max(progress + (isRising ? step : -step), 0), 1)
    time = now
  }
}
