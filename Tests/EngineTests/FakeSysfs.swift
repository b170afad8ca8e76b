import Config
import Engine
import Gestures
import Lights
import Linux
import Replay
import TestSupport

/// A sysfs-shaped folder of backlights.
final class FakeSysfs {
  let folder: Folder
  var sysfs: Sysfs { Sysfs(root: folder.path) }

  init() throws { folder = try Folder() }

  @discardableResult
  func with(
    _ name: String, max: Int, at level: Int = 0, under parent: String = "pci", _ files: [String: String] = [:]
  ) throws -> FakeSysfs {
    for (file, text) in ["max_brightness": "\(max)", "brightness": "\(level)", "type": "raw"].merging(
      files, uniquingKeysWith: { $1 })
    {
      try folder.write("devices/\(parent)/\(name)/\(file)", (text + "\n").utf8)
    }
    folder.link("class/\(name.contains(":") ? "leds" : "backlight")/\(name)", to: "devices/\(parent)/\(name)")
    return self
  }

  /// Gives a GPU a connector, such as `card0-eDP-1`.
  func connect(_ connector: String, to gpu: String, isEnabled: Bool) throws {
    let path = "devices/\(gpu)/drm/\(connector.prefix { $0 != "-" })/\(connector)"
    try folder.write(path + "/enabled", (isEnabled ? "enabled\n" : "disabled\n").utf8)
    folder.link("class/drm/\(connector)", to: path)
  }

  func choice(_ config: String = "") throws -> LightChoice {
    LightChoice(try Settings(toml: config).defaults.backlight, among: sysfs.lights())
  }

  /// The writes of a gesture, with their lights and times.
  func writes(_ fingers: [Finger], on hardware: Hardware = .pad, _ config: String = "") throws -> [(
    light: String, level: Int, time: Instant
  )] {
    let replay = Replay(
      hardware.description, settings: try Settings(toml: config), lights: sysfs.lights(),
      readLevel: sysfs.level)
    var writes: [(light: String, level: Int, time: Instant)] = []
    replay.engine.reports.sink { [unowned replay] in
      if case .level(let light, let level, isFinal: false, _, _) = $0 {
        writes.append((light.name, level, replay.now))
      }
    }
    for event in hardware.events(fingers) { replay.play(event) }
    replay.finish()
    return writes
  }

  /// The levels of a drag of so many millimetres upwards.
  func levels(_ distance: Double, _ config: String = "") throws -> [Int] {
    let hand = [Finger].row(
      landing: [0, 0, 0], until: 100 + abs(distance) * 20,
      velocity: .heading(distance > 0 ? 0 : 180, speed: 50), from: 100, y: distance > 0 ? 79 : 1)
    return try writes(hand, config).map(\.level)
  }
}
