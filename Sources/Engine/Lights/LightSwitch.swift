import Gestures

/// An on/off switch for a light, which fades and can be reversed on the way.
struct LightSwitch {
  /// Chooses the level of one side of the switch, given the level that the light last had while on.
  typealias Part = (_ scale: LevelScale, _ remembered: Int?) -> Int

  /// Seconds for a whole fade, as for a switch in UIKit.
  private static let fadeTime = 0.25

  private struct Fade {
    let scale: LevelScale
    let on: Int
    let off: Int
    var isRising: Bool
    /// From 0 at off to 1 at on.
    var progress: Double
    var time: Instant
  }

  private var remembered: Int?
  private var fade: Fade?

  var isFading: Bool { fade != nil }

  /// The parts that an action asks for: fixed levels, or else the earlier level and the floor.
  static func parts(of action: Action) -> (on: Part, off: Part) {
    let (on, off) = (action.onLevel, action.offLevel)
    return (
      { scale, remembered in on.map(scale.level(percent:)) ?? min(remembered ?? .max, scale.ceiling) },
      { scale, _ in off.map(scale.level(percent:)) ?? scale.floor }
    )
  }

  mutating func flip(from level: Int, _ scale: LevelScale, parts: (on: Part, off: Part), at time: Instant) {
    guard fade == nil else {
      _ = self.level(at: time)
      return fade?.isRising.toggle() ?? ()
    }
    let off = parts.off(scale, remembered)
    let isOn = level > off
    if isOn { remembered = level }
    let on = isOn ? level : max(parts.on(scale, remembered), level)
    fade = Fade(
      scale: scale, on: on, off: min(off, level), isRising: !isOn, progress: isOn ? 1 : 0, time: time)
  }

  mutating func stop() { fade = nil }

  /// Moves the fade on; nil if there is none.
  mutating func level(at time: Instant) -> Int? {
    guard var moved = fade else { return nil }
    let step = max(time.seconds(since: moved.time), 0) / Self.fadeTime
    moved.progress = min(max(moved.progress + (moved.isRising ? step : -step), 0), 1)
    moved.time = max(time, moved.time)
    let isDone = moved.progress == (moved.isRising ? 1 : 0)
    fade = isDone ? nil : moved
    if isDone { return moved.isRising ? moved.on : moved.off }
    let (low, high) = (moved.scale.position(of: moved.off), moved.scale.position(of: moved.on))
    return max(moved.scale.level(at: low + (high - low) * moved.progress), moved.off)
  }
}
