import Gestures

/// The animation of a light between its on and off levels. A fade can be reversed midway.
struct Fade {
  /// The duration of a whole fade in seconds, as for a switch in UIKit.
  private static let duration = 0.25

  private let scale: LevelScale
  private let on: Int
  private let off: Int
  var isRising: Bool
  /// The fade's progress, from 0 at the off level to 1 at the on level.
  private var progress: Double
  /// The time of the fade's last step, or nil before its first step.
  private var time: Instant?

  /// Starts a fade to the on level if `level` counts as off, and otherwise to the off level.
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
