import Gestures

/// One light in use: its controls, and the pace of its writes.
final class Lamp {
  /// A sixtieth of a second. Each write is a udev event, and hundreds a second flood the system bus.
  private static let interval = Duration.microseconds(16_667)

  let light: Light
  private let report: (Report) -> Void
  private var dimmer: Dimmer?
  private var lightSwitch = LightSwitch()
  private var wanted = 0
  private var written = 0
  private var nextWrite = Instant(microseconds: .min)
  private var isFinishing = false

  init(_ light: Light, report: @escaping (Report) -> Void) { (self.light, self.report) = (light, report) }

  var deadline: Instant? { wanted != written || lightSwitch.isFading ? nextWrite : nil }

  /// Starts from the light's own level, since something else may have changed it, unless a write of ours
  /// is still to come.
  func adopt(_ level: @autoclosure () -> Int?) -> Bool {
    guard deadline == nil else { return true }
    guard let level = level() else { return false }
    wanted = min(max(level, 0), light.maximum)
    written = wanted
    return true
  }

  func startDimming(_ settings: LightSettings) {
    lightSwitch.stop()
    dimmer = Dimmer(LevelScale(light, settings), from: wanted)
  }

  func dim(at time: Instant, _ move: (inout Dimmer) -> Void) {
    guard var moved = dimmer else { return }
    move(&moved)
    (dimmer, wanted) = (moved, moved.level)
    advance(to: time)
  }

  func toggle(_ action: Action, _ settings: LightSettings, at time: Instant) {
    dimmer = nil
    lightSwitch.flip(
      from: wanted, LevelScale(light, settings), parts: LightSwitch.parts(of: action), at: time)
    finish(at: time)
  }

  /// Announces the final level once it has been written.
  func finish(at time: Instant) {
    isFinishing = true
    advance(to: time)
  }

  func advance(to time: Instant) {
    if time >= nextWrite {
      wanted = lightSwitch.level(at: time) ?? wanted
      if deadline != nil { nextWrite = time + Self.interval }
      if wanted != written { report(.level(light, wanted, isFinal: false)) }
      written = wanted
    }
    guard isFinishing, deadline == nil else { return }
    isFinishing = false
    report(.level(light, written, isFinal: true))
  }
}
