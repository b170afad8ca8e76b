import Config
import Engine
import Gestures
import Lights
import Replay
import TestSupport
import Testing
import Wire

private let up = [Finger].row(landing: [0, 0, 0], until: 400, velocity: .heading(0, speed: 40))

/// Three fingers that go up by each distance in turn, at 100 mm/s.
private func strokes(_ distances: Double...) -> [Finger] {
  (0..<3).map { index in
    Finger(0...distances.map(abs).reduce(0, +) * 10) { time in
      var (left, y) = (time / 10, 60.0)
      for distance in distances {
        y -= min(abs(distance), left) * (distance < 0 ? -1 : 1)
        left = max(left - abs(distance), 0)
      }
      return Vector(x: 40 + 17 * Double(index), y: y)
    }
  }
}

extension FakeSysfs {
  fileprivate func panel(_ name: String, on connector: String, isLit: Bool = true) throws -> FakeSysfs {
    try folder.write("devices/\(connector)/enabled", (isLit ? "enabled" : "disabled").utf8)
    folder.link("class/drm/\(connector)", to: "devices/\(connector)")
    return try with(name, max: 400, at: 200, under: connector)
  }

  fileprivate func members(_ config: String = "", isLidClosed: Bool = false) throws -> [String] {
    LightChoice(
      try Settings(toml: config).defaults.backlight, among: sysfs.lights(), isLidClosed: isLidClosed
    )
    .members.map(\.name)
  }

  /// What the hardware was given, and what the socket would say.
  fileprivate func play(
    _ fingers: [Finger], _ config: String = "", failing: (String, Int) -> Bool = { _, _ in false }
  )
    throws -> (writes: [String: [(level: Int, time: Instant)]], told: [Level])
  {
    let replay = Replay(
      Hardware.pad.description, settings: try Settings(toml: config), lights: sysfs.lights(),
      readLevel: sysfs.level)
    var (writes, told, tries) = ([String: [(level: Int, time: Instant)]](), [Level](), [String: Int]())
    replay.engine.reports.sink { if case .level(let level) = $0.event { told.append(level) } }
    withoutActuallyEscaping(failing) { failing in
      replay.writeLevel = { [unowned replay] level, light in
        tries[light.name, default: 0] += 1
        guard !failing(light.name, tries[light.name] ?? 0) else { return "it failed" }
        writes[light.name, default: []].append((level, replay.now))
        return nil
      }
      for event in Hardware.pad.events(fingers) { replay.play(event) }
      replay.finish()
      replay.writeLevel = { _, _ in nil }
    }
    return (writes, told)
  }
}

private func pair(_ first: Int, _ second: Int) throws -> FakeSysfs {
  try FakeSysfs().with("a", max: 1000, at: first).with("b", max: 1000, at: second)
}

private let both = "backlight = { device = [\"a\", \"b\"], curve = \"linear\", min = 0 }\n"

@Test func everyMatchOfAGlobMovesOverItsOwnRange() throws {
  let tree = try FakeSysfs().with("ddcci4", max: 100, at: 50).with("ddcci5", max: 255, at: 128)
    .with("ddcci6", max: 7000, at: 3500).with("panel", max: 400, at: 200)
  let (writes, told) = try tree.play(up, "backlight.device = \"ddcci*\"")
  let shares = zip(["ddcci4", "ddcci5", "ddcci6"], [100.0, 255, 7000]).map {
    Double(writes[$0]?.last?.level ?? 0) / $1
  }
  #expect(writes.count == 3 && shares.allSatisfy { $0 > 0.7 && abs($0 - shares[2]) < 0.01 })
  #expect(Set(told.filter { !$0.isFollower }.map(\.name)) == ["ddcci4"])
  #expect(told.allSatisfy { $0.membership?.group == "ddcci4, ddcci5, ddcci6" })
}

@Test func eachLitPanelMovesThroughOneInterfaceAndNoTouchBarDoes() throws {
  let duo = try FakeSysfs().panel("intel_backlight", on: "card1-eDP-1").panel(
    "card1-eDP-2-backlight", on: "card1-eDP-2"
  )
  .panel("twin", on: "card1-eDP-2").with("nvidia_0", max: 100).with("appletb_backlight", max: 2, at: 1)
  #expect(try duo.members() == ["intel_backlight", "card1-eDP-2-backlight"])
  #expect(
    try duo.play(up).writes.mapValues { $0.last?.level ?? 0 > 250 } == [
      "intel_backlight": true, "card1-eDP-2-backlight": true,
    ])
  try duo.folder.write("devices/card1-eDP-2/enabled", "disabled".utf8)
  #expect(try duo.members() == ["intel_backlight"])

  let mac = try FakeSysfs().with("apple-panel-bl", max: 420).with(
    "228200000.display-pipe.0", max: 255, under: "dsi")
  try mac.folder.write("drivers/panel-summit/uevent", [])
  mac.folder.link("devices/dsi/driver", to: "drivers/panel-summit")
  #expect(try mac.members() == ["apple-panel-bl"])
  #expect(try FakeSysfs().with("appletb_backlight", max: 2, at: 1).members() == [])
}

@Test(arguments: [
  ("auto", false, ["panel"]), ("auto", true, ["ddcci5"]), ("all", false, ["panel", "ddcci5"]),
  ("all", true, ["ddcci5"]), ("built-in", false, ["panel"]), ("built-in", true, []),
])
func screensChoosesBetweenThePanelAndTheMonitors(screens: String, isLidClosed: Bool, members: [String]) throws
{
  let tree = try FakeSysfs().panel("panel", on: "card0-eDP-1").with("ddcci5", max: 100)
  #expect(try tree.members("backlight.screens = \"\(screens)\"", isLidClosed: isLidClosed) == members)
}

@Test func monitorsMoveWhereNoPanelIsLit() throws {
  #expect(
    try FakeSysfs().with("ddcci5", max: 100).with("ddcci6", max: 100).members() == ["ddcci5", "ddcci6"])
  #expect(
    try FakeSysfs().panel("panel", on: "card0-eDP-1", isLit: false).with("ddcci5", max: 100).members() == [
      "ddcci5"
    ])
  let tower = try FakeSysfs().with("acpi_video0", max: 15, ["type": "firmware"])
  try tower.folder.write("class/drm/card0-HDMI-A-1/enabled", "enabled".utf8)
  #expect(try tower.members() == ["acpi_video0"])
  #expect(try tower.with("ddcci5", max: 100).members() == ["ddcci5"])
  #expect(try tower.members("backlight = { device = \"acpi*\", screens = \"all\" }") == ["acpi_video0"])
}

@Test(arguments: [(20.0, -20.0), (50, -30), (-15, 15)]) func membersKeepTheirOffsetsPastAnEnd(
  there: Double, back: Double
)
  throws
{
  let (low, high) = there > 0 ? (400, 900) : (100, 600)
  let writes = try pair(low, high).play(strokes(there, back), both).writes
  let (a, b) = (writes["a"]?.map(\.level) ?? [], writes["b"]?.map(\.level) ?? [])
  #expect(there > 0 ? b.contains(1000) : a.contains(1))
  #expect(
    abs((b.last ?? 0) - (a.last ?? 0) - 500) <= 1
      || there == 50 && b.last == 1000 && abs((a.last ?? 0) - 500) < 20)
}

@Test func aMemberThatFailsStopsNoOtherAndLosesTheLead() throws {
  let (writes, told) = try pair(500, 500).play(up, both) { name, attempt in name == "a" && attempt > 3 }
  #expect(try writes["b"]?.map(\.level) == pair(500, 500).play(up, both).writes["b"]?.map(\.level))
  #expect(told.filter { !$0.isFollower && $0.isFinal }.map(\.name) == ["b"])
}

@Test func aToggleSendsEveryMemberTheSameWay() throws {
  let config = both + "gesture.night = { type = \"tap\", fingers = 3, action = \"toggle\" }"
  let writes = try pair(800, 1).play(.row(landing: [0, 0, 0], until: 70), config).writes
  #expect(writes.mapValues { $0.last?.level } == ["a": 1])
}

@Test func aMonitorGetsTwoWritesASecondAndTheLastWhileTheIndicatorKeepsUp() throws {
  let slow = [Finger].row(landing: [0, 0, 0], until: 10_000, velocity: .heading(0, speed: 5), y: 70)
  let (writes, told) = try FakeSysfs().with("ddcci5", max: 1000, at: 20).play(slow)
  let monitor = writes["ddcci5"] ?? []
  #expect(
    (18...22).contains(monitor.count)
      && zip(monitor, monitor.dropFirst()).allSatisfy { $1.time - $0.time >= .milliseconds(500) })
  let panel = try FakeSysfs().with("panel", max: 1000, at: 20).writes(slow).map(\.level)
  #expect(
    told.dropLast().map(\.value) == panel && panel.count > 5 * monitor.count
      && monitor.last?.level == panel.last)
}

@Test(arguments: [(2, true), (99, false)]) func aMonitorsLastWriteIsRepeatedButNotForEver(
  failures: Int, lands: Bool
) throws {
  var tries = 0
  let (writes, told) = try FakeSysfs().with("ddcci5", max: 100, at: 50).play(up) { _, attempt in
    tries = attempt
    return attempt > 1 && attempt <= 1 + failures
  }
  #expect(
    tries == 4 && (writes["ddcci5"]?.last?.level ?? 0 > 60) == lands
      && told.last?.value == writes["ddcci5"]?.last?.level)
}

@Test(arguments: [
  "backlight.device = []", "backlight.device = \"\"", "backlight.device = [\"a\", 3]",
  "backlight.screens = \"both\"",
  "keyboard_backlight.screens = \"all\"", "volume.max = 150", "volume.max = 0", "volume.min = 5",
  "gesture.t = { type = \"tap\", fingers = 3, action = \"toggle\", light = \"volume\" }",
])
func aLevelsTableRefusesWhatItCannotMean(config: String) {
  #expect(throws: ConfigError.self) { try Settings(toml: config) }
}
