import Linux
import TestSupport
import Testing

private let fixtures = #filePath.parentPath.parentPath + "/Fixtures/"

private func value(of key: String, system: String, personal: String = "/dev/null") throws -> String {
  String(try gestured("config", "get", key, "--config", system, "--user-config", personal).output.dropLast())
}

@Test(arguments: [
  ("default-1.0", "input.landing_delay", "60"), ("default-1.0", "gesture.brightness.fingers", "3"),
  ("devices", "device.screen.gesture.brightness.travel", "20"),
  ("devices", "device.screen.backlight.max", "65"),
  ("every-gesture", "gesture.launcher.duration", "900"), ("every-gesture", "gesture.night.on", "45"),
  ("every-gesture", "gesture.workspace.keys", #"["KEY_LEFTMETA", "KEY_PAGEDOWN"]"#),
  ("spellings", "backlight.max", "99.5"), ("spellings", "input.ignore", #"["Wacom*"]"#),
  ("spellings", "device.left.rotation", "270"), ("spellings", "gesture.down.step", "-100"),
])
func aStoredSystemFileKeepsItsValues(file: String, key: String, expected: String) throws {
  #expect(try value(of: key, system: fixtures + file + ".toml") == expected)
}

@Test(arguments: [
  ("gesture.brightness.travel", "90"), ("gesture.brightness.except_in", #"["org.kde.krita"]"#),
  ("command.terminal.run", #"["foot", "--title", "two words"]"#), ("backlight.min", "5"),
  ("pause.fullscreen", "true"),
])
func aStoredPersonalFileKeepsItsValues(key: String, expected: String) throws {
  #expect(try value(of: key, system: "/dev/null", personal: fixtures + "personal.toml") == expected)
}

@Test func aStoredAgentFileKeepsItsValues() throws {
  let printed = try gestured("check", fixtures + "agent.toml").output
  #expect(printed.contains("indicator: swayosd") && printed.contains("show-call 'two words' '$HOME' ''"))
}

@Test(arguments: [("drag.evemu", 1, 1000), ("libinput-record.yml", 2, 599)])
func aStoredRecordingReplays(file: String, claims: Int, level: Int) throws {
  let printed = try gestured("replay", fixtures + file, "--config", "/dev/null", "--json").output
  let summary = printed.split(separator: "\n").last ?? ""
  #expect(summary.contains(#""claimed":\#(claims),"#) && summary.contains(#""brightness_end":\#(level)"#))
}

@Test func aStoredReportReplaysWithItsOwnSettings() throws {
  let folder = try Folder()
  #expect(try Process.output(of: ["tar", "-xzf", fixtures + "report.tar.gz", "-C", folder.path]).succeeded)
  let settings = folder.path + "/gestured.toml"
  #expect(try value(of: "gesture.brightness.travel", system: settings) == "77")
  let printed = try gestured("replay", folder.path + "/touch-1.evemu", "--config", settings, "--json").output
  #expect(printed.contains(#""claimed":1,"#))
}
