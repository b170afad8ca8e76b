import Config
import Gestures
import Glibc
import Lights
import Linux
import Replay
import TestSupport
import Testing

// Each case is a fault that users have reported against another tool.

@Test func theBacklightOfThePanelIsChosen() throws {
  #expect(
    try FakeSysfs().with("nvidia_0", max: 100).with("intel_backlight", max: 496).choice().light?.name
      == "intel_backlight")
  #expect(
    try FakeSysfs().with("nvidia_0", max: 100).with("amdgpu_bl2", max: 255).choice().light?.name
      == "amdgpu_bl2"
  )
  #expect(
    try FakeSysfs().with("a_dummy", max: 100).with("intel_backlight", max: 496, under: "card0-eDP-1").choice()
      .light?.name == "intel_backlight")
  let hybrid = try FakeSysfs().with("amdgpu_bl0", max: 255).with("nvidia_0", max: 100, under: "gpu")
  try hybrid.folder.write("devices/gpu/drm/card1/card1-eDP-1/enabled", "enabled".utf8)
  #expect(try hybrid.choice().light?.name == "nvidia_0")
  #expect(
    try FakeSysfs().with("asus", max: 0, ["type": "platform"]).choice().light == nil)
}

@Test func aNamedBacklightWins() throws {
  let mac = try FakeSysfs().with("acpi_video0", max: 15, ["type": "firmware"]).with(
    "intel_backlight", max: 96000)
  #expect(try mac.choice().summary == "acpi_video0 (firmware interface)")
  #expect(try mac.choice().rejections == ["not chosen: intel_backlight (raw interface)"])
  #expect(try mac.choice("backlight.device = \"intel_backlight\"").light?.name == "intel_backlight")
  for config in ["", "backlight.device = \"amdgpu_bl*\""] {
    #expect(try FakeSysfs().with("amdgpu_bl1", max: 255).choice(config).light?.name == "amdgpu_bl1")
  }
}

@Test func aPanelThatIsOffClaimsNothing() throws {
  let tree = try FakeSysfs().with("intel_backlight", max: 496, at: 200, under: "card0-eDP-1").with(
    "nvidia_0", max: 100)
  try tree.folder.write("devices/card0-eDP-1/enabled", "disabled\n".utf8)
  #expect(try tree.choice().summary == "intel_backlight is not usable: its panel is off")
  #expect(try tree.levels(20) == [])
  #expect(LightChoice(LightSettings(.backlight), among: Replay.virtualLights, isLidClosed: true).light == nil)
}

@Test(arguments: [(255, 128, 34481), (62451, 36390, 28064), (1000, 600, 0)])
func aDragStartsFromTheRequestedLevel(max: Int, level: Int, actual: Int) throws {
  let first = try #require(
    FakeSysfs().with("panel", max: max, at: level, ["actual_brightness": "\(actual)"]).levels(10).first)
  #expect(first > level && first - level < max / 25)
}

@Test func theEndsOfTheRangeHold() throws {
  #expect(
    try FakeSysfs().with("panel", max: 65535, at: 60000).levels(30, "backlight.max = 98").max() == 64224)
  #expect(try FakeSysfs().with("panel", max: 937, at: 50).levels(-70).last == 10)
  #expect(try FakeSysfs().with("panel", max: 15, at: 0).levels(30).first == 1)
  #expect(try FakeSysfs().with("panel", max: 100, at: 91).levels(20).last == 100)
  #expect(try FakeSysfs().with("panel", max: 512, at: 1).levels(-10) == [])
  #expect(try FakeSysfs().with("panel", max: 300, at: 3).levels(-10) == [])
  #expect(try FakeSysfs().with("panel", max: 1000, at: 900).levels(10, "backlight.max = 50") == [])
}

@Test(arguments: [2, 7, 15, 49, 937, 19393, 120_000]) func sixtyMillimetresSpanAnyPanelAndNeverReachBlack(
  max: Int
) throws {
  let floor = (max + 99) / 100
  #expect(try FakeSysfs().with("panel", max: max, at: max).levels(-63, "backlight.min = 0").last ?? max == 1)
  #expect(try FakeSysfs().with("panel", max: max, at: floor).levels(63).last ?? floor == max)
}

@Test func aDragUpFromBelowTheFloorStartsAtTheFloor() throws {
  let levels = try FakeSysfs().with("panel", max: 1000, at: 10).levels(20, "backlight.min = 40")
  #expect((400...420).contains(levels.first ?? 0) && levels.last ?? 0 > 500)
}

@Test func aRangeInSharesIsWarnedOfAndMovesNothing() throws {
  let config = "[backlight]\nmin = 0.05\nmax = 0.8"
  let tree = try FakeSysfs().with("panel", max: 1000, at: 500)
  #expect(try tree.levels(6, config) == [] && tree.choice(config).summary.contains("percentages"))
  #expect(try Config(toml: config).warnings.map(\.message).joined().contains("for 80%, write 80"))
}

@Test(arguments: [(1, "", "on or off"), (7, "backlight.max = 10", "one level of 7")])
func aLightWithOneLevelSitsOutUnlessItIsDark(max: Int, config: String, reason: String) throws {
  #expect(
    try FakeSysfs().with("panel", max: max, at: 1).choice(config).unavailableReason?.contains(reason) == true)
  #expect(try FakeSysfs().with("panel", max: max, at: 0).levels(10, config) == [1])
}

@Test func aSwitchIsNoMatchForARealDimmer() throws {
  let tree = try FakeSysfs().with("acpi_video0", max: 1, at: 1, ["type": "firmware"]).with("raw", max: 1000)
  #expect(try tree.choice().members.map(\.name) == ["raw"])
}

@Test(arguments: ["max_brightness", "brightness"]) func aFileThatCannotBeReadIsNamed(file: String) throws {
  let garbled = try FakeSysfs().with("panel", max: 100, [file: "many"])
  let missing = try FakeSysfs().with("panel", max: 100)
  unlink("\(missing.folder.path)/devices/pci/panel/\(file)")
  for (tree, cause) in [(garbled, "Invalid argument"), (missing, "No such file")] {
    let reason = try tree.choice().unavailableReason ?? ""
    #expect(reason.contains("\(tree.folder.path)/class/backlight/panel/\(file): \(cause)"))
  }
}

@Test(arguments: [
  "second", "/sys/class/backlight/second", "/sys/class/backlight/second/",
  "/sys/class/backlight/second/brightness",
])
func aPathNamesItsLight(path: String) throws {
  let tree = try FakeSysfs().with("first", max: 100).with("second", max: 100)
  #expect(try tree.choice("backlight.device = \"\(path)\"").members.map(\.name) == ["second"])
}

@Test(arguments: [
  ("gmux_backlight", 700, 700), ("nvidia_0", 700, 700), ("nvidia_0", 0, 50), ("nvidia_0", 34481, 50),
  ("nvidia_wmi_ec_backlight", 700, 50),
])
func onlyDriversWhoseRequestedLevelGoesStaleAreAskedForTheActualOne(name: String, actual: Int, start: Int)
  throws
{
  let tree = try FakeSysfs().with(name, max: 1000, at: 50, ["actual_brightness": "\(actual)"])
  #expect((start + 1...start + 30).contains(try tree.levels(10).first ?? 0))
}

@Test func amdgpuStopsShortOfTheLevelsThatOverflow() throws {
  let tree = try FakeSysfs().with("amdgpu_bl1", max: 65535, at: 60000)
  #expect(try tree.levels(30).max() == 64224)
  #expect(try tree.levels(30, "backlight.min = 99").allSatisfy { $0 <= 64224 })
  #expect(try FakeSysfs().with("amdgpu_bl0", max: 255, at: 255).levels(10) == [])
}

@Test(arguments: [(255, "unknown", false), (65535, "unknown", true), (65535, "linear", false)])
func amdgpusUnannouncedCurveIsNotDoubled(max: Int, scale: String, isNonLinear: Bool) throws {
  #expect(
    try FakeSysfs().with("amdgpu_bl1", max: max, ["scale": scale]).choice().light?.isNonLinear == isNonLinear)
}

@Test(arguments: [true, false], ["intel", "nvidia", "neither"])
func ofTwoGPUsTheOneThatLightsThePanelWins(isIntelOnConnector: Bool, lit: String) throws {
  let tree = try FakeSysfs().with("nvidia_0", max: 100, at: 20, under: "nvidia")
    .with(
      "intel_backlight", max: 500, at: 100,
      under: isIntelOnConnector ? "intel/drm/card1/card1-eDP-1" : "intel")
  try tree.connect("card1-eDP-1", to: "intel", isEnabled: lit == "intel")
  try tree.connect("card0-eDP-2", to: "nvidia", isEnabled: lit == "nvidia")
  #expect(try tree.choice().best?.name == (lit == "nvidia" ? "nvidia_0" : "intel_backlight"))
  #expect(try tree.levels(10).isEmpty == (lit == "neither" && isIntelOnConnector))
  #expect(!tree.sysfs.lights().contains { PanelPower(of: $0, in: tree.sysfs).hasChanged })
}

@Test func aLoneNVIDIALightMovesUnlessAnotherGPUHasThePanel() throws {
  let tree = try FakeSysfs().with("nvidia_0", max: 100, at: 20, under: "nvidia")
  try tree.connect("card0-eDP-2", to: "nvidia", isEnabled: false)
  #expect(try tree.choice().light?.name == "nvidia_0")
  try tree.connect("card1-eDP-1", to: "intel", isEnabled: true)
  #expect(try tree.choice().light == nil)
}

@Test(arguments: [(false, "auto", 2), (true, "auto", 1), (true, "all", 3), (false, "built-in", 0)])
func aLightOnUSBIsAMonitor(isPanelLit: Bool, screens: String, count: Int) throws {
  let tree = try FakeSysfs().with("intel_backlight", max: 500, under: "intel/drm/card1/card1-eDP-1")
    .with("appledisplay0", max: 255, under: "pci/usb3/3-2/3-2:1.0")
    .with("appledisplay1", max: 255, under: "pci/usb3/3-3/3-3:1.0")
    .with("appletb_backlight", max: 2, under: "pci/usb1/1-6/1-6:1.0")
  try tree.connect("card1-eDP-1", to: "intel", isEnabled: isPanelLit)
  try tree.connect("card1-DP-2", to: "intel", isEnabled: true)
  let members = try tree.choice("backlight.screens = '\(screens)'").members.map(\.name)
  #expect(members.count == count && members.contains("intel_backlight") == isPanelLit)
}

@Test func onlyALinearPanelGetsACurve() throws {
  func halfway(_ scale: String, _ config: String = "") throws -> Int {
    try FakeSysfs().with("panel", max: 1000, at: 10, ["scale": scale]).levels(32.4, config).last ?? 0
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
  let writes = try FakeSysfs().with("panel", max: 62194, at: 5000).writes(hand, on: fast)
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
  let levels = try FakeSysfs().with("panel", max: 1000, at: 500).writes(hand).map(\.level)
  #expect(levels.contains(1000) && (650...750).contains(levels.last ?? 0))
}

@Test func everyLevelOfOneKeyboardLightIsReachable() throws {
  let tree = try FakeSysfs().with("asus::kbd_backlight", max: 3)
  for key in 0..<100 { try tree.with("a:rgb:kbd_backlight_\(key)", max: 255) }
  let writes = try tree.writes(
    .row(landing: [0, 0, 0], until: 900, velocity: .heading(0), y: 79),
    "gesture.brightness.action = \"keyboard-backlight\"")
  #expect(writes.map(\.level) == [1, 2, 3])
  #expect(Set(writes.map(\.light)) == ["asus::kbd_backlight"])
}
