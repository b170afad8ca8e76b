import Config
import Formats
import Lights
import TestSupport
import Testing
import Text

private let system = """
  input = { ignore = ["Wacom*"], suppress = false }
  backlight = { min = 10, max = 80 }
  pause.apps = ["bank"]
  gesture.brightness.travel = 70
  gesture.show = { type = "tap", fingers = 4, action = "keys", keys = "super+d", only_in = ["org.*"], except_in = ["vm"] }
  gesture.dormant = { type = "tap", fingers = 5, action = "keys", keys = "a", enabled = false }
  gesture.loud = { type = "drag", fingers = 4, action = "volume" }
  device.screen = { kind = "touchscreen", backlight.max = 50 }
  """

private func refusals(_ personal: String, over system: String = system) -> [String] {
  do { _ = try Config(personal: personal, over: system) } catch {
    return error.problems.map { $0.text(in: "f") }
  }
  return []
}

@Test func aSlipInAPersonalFileIsAnsweredWithTheAgentsKeysToo() {
  #expect(refusals("indicater = \"none\"").first?.contains("\"indicator\"") == true)
  #expect(refusals("zzz = 1").first?.hasSuffix("indicator, command") == true)
}

@Test func aPersonalFileGoesOverTheSystemsKeyByKey() throws {
  let settings = try Config(personal: "gesture.brightness.invert = true\nbacklight.min = 20", over: system)
    .settings
  let dimmer = settings.defaults.bindings[0]
  #expect(dimmer.isInverted && dimmer.action.span?.travel == 70)
  #expect(dimmer.action.light?.minimum == 20 && dimmer.action.light?.maximum == 80)
  #expect(settings.deviceTables[0].profile.backlight.maximum == 50)
  #expect(settings.defaults.bindings.map(\.isPersonal) == [true, false, false, false])
}

@Test(arguments: [
  ("gesture.x = { type = 'tap', fingers = 3, action = 'keys', keys = 'alt+Print' }", "gesture.x.keys"),
  (
    "gesture.brightness = { action = 'keys', keys = 'a', reverse_keys = 'XF86PowerOff' }",
    "gesture.brightness.reverse_keys"
  ),
  (
    "gesture.brightness = { action = 'keys', keys = 'alt+F12', hold = 'Control_R' }",
    "gesture.brightness.keys"
  ),
  ("device.p.gesture.loud = { action = 'keys', keys = 'KEY_SUSPEND' }", "device.p.gesture.loud.keys"),
  ("gesture.show.keys = 'ctrl+altgr+KP_Decimal'", "gesture.show.keys"),
  ("gesture.show.keys = 'ctrl+alt+shift+Escape'", "gesture.show.keys"),
  ("input.personal_keys = 'always'", "input.personal_keys"),
  ("pause.apps = []", "pause.apps"),
  ("backlight.min = 9", "backlight.min"),
  ("backlight.max = 81", "backlight.max"),
  ("device.screen.backlight.max = 60", "device.screen.backlight.max"),
  ("device.screen.kind = \"touchpad\"", "device.screen.kind"),
  ("backlight.device = \"/sys/class/backlight/x\"", "backlight.device"),
  ("backlight.device = \"*\"", "backlight.device"),
  ("input.rotation = 90", "input.rotation"),
  ("device.p = { kind = \"touchpad\", rotation = 180 }", "device.p.rotation"),
  ("input.ignore = []", "input.ignore"),
  ("input.suppress = true", "input.suppress"), ("input.suppress = \"auto\"", "input.suppress"),
  ("input.remember = \"all\"", "input.remember"),
]) func aPersonalFileGainsNoPower(line: String, key: String) {
  let found = refusals("\n" + line)
  #expect(
    found.contains { $0.hasPrefix("f:2:") && $0.contains(" \(key): a personal file cannot ") }, "\(found)")
}

@Test(arguments: [
  "gesture.show.enabled = false", "gesture.show.only_in = [\"org.gnome.Maps\"]",
  "gesture.show.except_in = [\"vm\", \"game\"]", "input.ignore = [\"Wacom*\", \"Apple*\"]",
  "backlight.device = \"intel_backlight\"", "input.remember = \"none\"",
  "device.screen.gesture.show.enabled = false",
  "gesture.brightness = { type = \"swipe\", direction = \"up\" }",
  "indicator = \"none\"\ncommand.x.run = [\"true\"]",
]) func aPersonalFileMayNarrow(text: String) throws {
  #expect(refusals(text) == [])
  #expect(try Config(personal: text, over: system).settings.keys == Settings(toml: system).keys)
}

@Test func theSystemsVolumeKeysStayPaused() {
  let system = "pause.fullscreen = true\ngesture.loud = { type = 'drag', fingers = 4, action = 'volume' }"
  #expect(refusals("pause.fullscreen = false", over: system).count == 1)
  #expect(refusals("pause.fullscreen = false\ngesture.loud.enabled = false", over: system) == [])
}

@Test(arguments: [
  ("backlight.max = 40", "set device.screen.backlight.max too"),
  ("device.mine = { kind = 'touchscreen', match = 'ELAN*' }", "put its keys in [device.screen]"),
  ("pause.apps = ['bank', 'gimp, krita']", "one id with a comma"),
]) func aSettingThatWouldNotHoldEarnsAWarning(line: String, remedy: String) throws {
  let warnings = try Config(personal: line, over: system).warnings.map(\.message)
  #expect(warnings.count == 1 && warnings.allSatisfy { $0.contains(remedy) }, "\(warnings)")
}

@Test func aPersonalFileHasLimits() {
  let list = "[" + (0..<64).map { "\"a\($0)\"" }.joined(separator: ",") + "]"
  let lists = (0..<4).map { "gesture.g\($0).only_in = \(list)\n" }.joined()
  #expect(refusals(lists).first?.hasPrefix("f:4:") == true)
  #expect(
    refusals("pause.apps = \"\(String(repeating: "*", count: 129))\"").first?.contains("128 bytes") == true)
  #expect(refusals((0..<2000).map { "k\($0) = 1\n" }.joined()).first?.contains("too many settings") == true)
}

@Test func commandsStayWithTheAgentAndGoOverItsOwnFile() throws {
  let folder = try Folder()
  let personal = try ConfigFile.parse(Array("command.a.run = [\"secret\"]\nbacklight.min = 5".utf8))
  let path = try folder.write(
    "agent.toml", "indicator = \"none\"\ncommand.a.run = [\"x\"]\ncommand.b.run = [\"y\"]".utf8)
  let file = try PersonalFile(personal, over: ConfigFile.agentRoot(at: path))
  #expect(file.agent.commands == ["a": ["secret"], "b": ["y"]])
  #expect(file.agent.indicator == .none && !file.settings.outline.joined().contains("secret"))
  try folder.write("agent.toml", "\nindicator = 1".utf8)
  #expect(throws: ConfigError.self) { try ConfigFile.agentRoot(at: path) }
}

@Test(arguments: [
  ("90", 90), ("30m", 1800), ("1h30m", 5400), ("1.5 Hours", 5400), ("2d", 172_800), ("10 min", 600),
  ("1 hour 30 minutes", 5400), ("1 30", nil), ("", nil),
  ("m", nil), ("1h30", nil), ("-5m", nil), ("5ms", nil), ("1e99", nil),
  (String(repeating: "9", count: 40), nil),
]) func durationsAreReadAsPeopleWriteThem(text: String, seconds: Int?) {
  #expect(Int(duration: text) == seconds)
  #expect(seconds.flatMap { Int(duration: $0.asDuration) } == seconds)
}

@Test func noNameGetsAMonitorPastTheSystemsBuiltInScreens() throws {
  let system = "backlight.screens = 'built-in'"
  for name in ["desktop", "Desktop-display0", "ddc-DP-1", "ddcci*"] {
    #expect(refusals("backlight.device = '\(name)'", over: system).count == 1, "\(name)")
    #expect(refusals("backlight.device = '\(name)'", over: "") == [], "\(name)")
  }
  // This name does not show that it is a monitor's.
  var lights = ["appledisplay0", "panel"].map { Light(name: $0, kind: .backlight, maximum: 255) }
  lights[0].attachment = .monitor
  func members(over system: String) throws -> [String] {
    let personal = "device.pad = { kind = 'touchpad', backlight.device = ['appledisplay0', 'panel'] }"
    let profile = try Config(personal: personal, over: system).settings.deviceTables[0].profile
    return LightChoice(try #require(profile.bindings[0].action.light), among: lights).members.map(\.name)
  }
  #expect(try members(over: system) == ["panel"])
  #expect(try members(over: "") == ["panel", "appledisplay0"])
}

@Test(arguments: [
  ("type = 'tap', action = 'toggle', light = 'keyboard-backlight', on = 50", "action = 'brightness'"),
  ("type = 'swipe', direction = 'up', distance = 30, action = 'brightness', step = 5", "type = 'tap'"),
  ("type = 'long-press', duration = 900, action = 'volume', step = 5", "type = 'drag'"),
]) func theSettingsInForceLoadAgainAfterAUserChangesAGesture(system: String, personal: String) throws {
  let config = try Config(personal: "gesture.g.\(personal)", over: "gesture.g = { fingers = 4, \(system) }")
  let reloaded = try Config(toml: config.toml)
  #expect(reloaded.values(with: AgentConfig()).json == config.values(with: AgentConfig()).json)
}

@Test(arguments: [
  ("", true), ("backlight.max = 90", true), ("device.pad.kind = 'touchpad'", true),
  ("backlight.min = 1", false),
  ("backlight.min = 1\ndevice.pad.kind = 'touchpad'", false),
])
func onlyAMinThatTheSystemsFileSetsIsALimit(system: String, isAllowed: Bool) {
  for personal in ["backlight.min = 0.1", "device.pad = { kind = 'touchpad', backlight.min = 0.1 }"] {
    let settings = try? Config(personal: personal, over: system).settings
    #expect(settings?.profile(for: "Pad", kind: .touchpad).backlight.minimum == (isAllowed ? 0.1 : nil))
  }
}
