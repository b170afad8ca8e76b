import Config
import Engine
import Gestures
import Glibc
import Lights
import Linux
import Replay
import TestSupport
import Testing

// Each case is a fault that users have reported against another tool.

/// A sysfs-shaped folder of backlights.
private final class Machine {
  let folder: Folder
  var sysfs: Sysfs { Sysfs(root: folder.path) }

  init() throws { folder = try Folder() }

  @discardableResult
  func with(
    _ name: String, max: Int, at level: Int = 0, under parent: String = "pci", _ files: [String: String] = [:]
  ) throws -> Machine {
    for (file, text) in ["max_brightness": "\(max)", "brightness": "\(level)", "type": "raw"].merging(
      files, uniquingKeysWith: { $1 })
    {
      try folder.write("devices/\(parent)/\(name)/\(file)", (text + "\n").utf8)
    }
    folder.link("class/\(name.contains(":") ? "leds" : "backlight")/\(name)", to: "devices/\(parent)/\(name)")
    return self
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
      if case .level(let light, let level, isFinal: false) = $0 {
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

@Test func theBacklightOfThePanelIsChosen() throws {
  #expect(
    try Machine().with("nvidia_0", max: 100).with("intel_backlight", max: 496).choice().light?.name
      == "intel_backlight")
  #expect(
    try Machine().with("nvidia_0", max: 100).with("amdgpu_bl2", max: 255).choice().light?.name == "amdgpu_bl2"
  )
  #expect(
    try Machine().with("a_dummy", max: 100).with("intel_backlight", max: 496, under: "card0-eDP-1").choice()
      .light?.name == "intel_backlight")
  let hybrid = try Machine().with("amdgpu_bl0", max: 255).with("nvidia_0", max: 100, under: "gpu")
  try hybrid.folder.write("devices/gpu/drm/card1/card1-eDP-1/enabled", "enabled".utf8)
  #expect(try hybrid.choice().light?.name == "nvidia_0")
  #expect(
    try Machine().with("ddcci3", max: 100).with("asus", max: 0, ["type": "platform"]).choice().light == nil)
}

@Test func aNamedBacklightWins() throws {
  let mac = try Machine().with("acpi_video0", max: 15, ["type": "firmware"]).with(
    "intel_backlight", max: 96000)
  #expect(try mac.choice().summary == "acpi_video0 (firmware interface)")
  #expect(try mac.choice().rejections == ["not chosen: intel_backlight (raw interface)"])
  #expect(try mac.choice("backlight.device = \"intel_backlight\"").light?.name == "intel_backlight")
  for config in ["", "backlight.device = \"amdgpu_bl*\""] {
    #expect(try Machine().with("amdgpu_bl1", max: 255).choice(config).light?.name == "amdgpu_bl1")
  }
}

@Test func aPanelThatIsOffClaimsNothing() throws {
  let machine = try Machine().with("intel_backlight", max: 496, at: 200, under: "card0-eDP-1").with(
    "nvidia_0", max: 100)
  try machine.folder.write("devices/card0-eDP-1/enabled", "disabled\n".utf8)
  #expect(try machine.choice().summary == "intel_backlight is not usable: its panel is off")
  #expect(try machine.levels(20) == [])
  #expect(LightChoice(LightSettings(.backlight), among: Replay.virtualLights, isLidClosed: true).light == nil)
}

@Test(arguments: [(255, 128, 34481), (62451, 36390, 28064), (1000, 600, 0)])
func aDragStartsFromTheRequestedLevel(max: Int, level: Int, actual: Int) throws {
  let first = try #require(
    Machine().with("panel", max: max, at: level, ["actual_brightness": "\(actual)"]).levels(10).first)
  #expect(first > level && first - level < max / 25)
}

@Test func theEndsOfTheRangeHold() throws {
  #expect(try Machine().with("panel", max: 65535, at: 60000).levels(30, "backlight.max = 98").max() == 64224)
  #expect(try Machine().with("panel", max: 937, at: 50).levels(-70).last == 10)
  #expect(try Machine().with("panel", max: 15, at: 0).levels(30).first == 1)
  #expect(try Machine().with("panel", max: 100, at: 91).levels(20).last == 100)
  #expect(try Machine().with("panel", max: 512, at: 1).levels(-10) == [])
  #expect(try Machine().with("panel", max: 300, at: 3).levels(-10) == [])
  #expect(try Machine().with("panel", max: 1000, at: 900).levels(10, "backlight.max = 50") == [])
}

@Test(arguments: [1, 7, 15, 49, 937, 19393, 120_000]) func sixtyMillimetresSpanAnyPanelAndNeverReachBlack(
  max: Int
) throws {
  let floor = (max + 99) / 100
  #expect(try Machine().with("panel", max: max, at: max).levels(-63, "backlight.min = 0").last ?? max == 1)
  #expect(try Machine().with("panel", max: max, at: floor).levels(63).last ?? floor == max)
}

@Test func onlyALinearPanelGetsACurve() throws {
  func halfway(_ scale: String, _ config: String = "") throws -> Int {
    try Machine().with("panel", max: 1000, at: 10, ["scale": scale]).levels(32.4, config).last ?? 0
  }
  #expect(abs(try halfway("linear") - 225) < 12)
  #expect(abs(try halfway("non-linear") - 505) < 12)
  #expect(try halfway("non-linear", "backlight.curve = \"perceptual\"") == halfway("unknown"))
}

@Test func writesArePacedAndRestingFingersWriteNothing() throws {
  var fast = Hardware.pad
  fast.interval = 1
  let hand = (0..<3).map { index in
    Finger(0...1500) {
      Vector(x: 40 + 17 * Double(index), y: 60 - min($0, 500) * 0.02 + ($0 > 500 ? 0.1 * sin($0) : 0))
    }
  }
  let writes = try Machine().with("panel", max: 62194, at: 5000).writes(hand, on: fast)
  #expect(writes.count > 20)
  #expect(
    zip(writes, writes.dropFirst()).allSatisfy {
      $1.time - $0.time >= .microseconds(16_667) && $1.level != $0.level
    })
  #expect(writes.allSatisfy { $0.time < ms(540) })
}

@Test func aDragReversesAtOnceFromAnEndStop() throws {
  let hand = (0..<3).map { index in
    Finger(0...700) { Vector(x: 40 + 17 * Double(index), y: 10 + abs($0 - 600) * 0.1) }
  }
  let levels = try Machine().with("panel", max: 1000, at: 500).writes(hand).map(\.level)
  #expect(levels.contains(1000) && (650...750).contains(levels.last ?? 0))
}

@Test func everyLevelOfOneKeyboardLightIsReachable() throws {
  let machine = try Machine().with("asus::kbd_backlight", max: 3)
  for key in 0..<100 { try machine.with("a:rgb:kbd_backlight_\(key)", max: 255) }
  let writes = try machine.writes(
    .row(landing: [0, 0, 0], until: 900, velocity: .heading(0), y: 79),
    "gesture.brightness.action = \"keyboard-backlight\"")
  #expect(writes.map(\.level) == [1, 2, 3])
  #expect(Set(writes.map(\.light)) == ["asus::kbd_backlight"])
}
