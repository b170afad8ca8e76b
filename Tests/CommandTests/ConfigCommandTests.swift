import Formats
import Foundation
import Linux
import Multitouch
import TestSupport
import Testing

private struct ConfigCommand {
  let folder: Folder
  let system: String
  var path: String { folder.path + "/home/gestured/gestured.toml" }

  init() throws {
    folder = try Folder()
    system = try folder.write("system.toml", "[backlight]\nmin = '5%'\n".utf8)
  }

  func config(_ words: String...) throws -> (status: Int32, output: String, errors: String) {
    try gestured(
      ["config", "--config", system, "--user-config", path] + words, state: folder.path + "/state")
  }

  func text(of path: String) throws -> String { try String(contentsOfFile: path, encoding: .utf8) }

  @Test func getFollowsSetAndUnset() throws {
    #expect(try config("set", "backlight.min", "20") == (0, "", ""))
    #expect(try text(of: path) == "[backlight]\nmin = 20\n")
    #expect(try config("get", "backlight.min").output == "20\n")
    #expect(try config("unset", "backlight.min").status == 0)
    #expect(try config("get", "backlight.min").output == "5\n")
    #expect(try config("get", "gesture.brightness.travel").output == "auto\n")
    #expect(try config("get", "pause").output == "pause.apps = []\npause.fullscreen = false\n")
    #expect(try config("get", "pause", "--json").output == #"{"apps": [], "fullscreen": false}"# + "\n")
  }

  @Test func oneCallMakesAGestureWithItsCommand() throws {
    let table = #"{ type = "tap", fingers = 4, run = "notify-send 'two words'" }"#
    #expect(try config("set", "gesture.hello", table) == (0, "", ""))
    #expect(
      try text(of: path)
        == "[gesture.hello]\ntype = \"tap\"\nfingers = 4\nrun = \"notify-send 'two words'\"\n")
    #expect(try config("get", "gesture.hello.action").output == "command\n")
    #expect(try config("get", "gesture.hello.run").output == #"["notify-send", "two words"]"# + "\n")
    #expect(try config("set", "gesture.hello.run", "date | wall").errors.contains("write sh -c"))
    #expect(try config("set", "command.hello.run", "date").errors.contains("remove one of the two"))
  }

  @Test func resetKeepsEachOldFileHoweverBrokenItIs() throws {
    #expect(try config("reset").output.contains("nothing to reset"))
    for (old, backup) in [("# mine\n[pause", ".old"), ("backlight.min = 20\n", ".old2")] {
      try folder.write("home/gestured/gestured.toml", old.utf8)
      #expect(try config("reset").output.hasSuffix(path + backup + "\n"))
      #expect(try text(of: path + backup) == old && config("get", "backlight.min").output == "5\n")
    }
    #expect(try text(of: path + ".old") == "# mine\n[pause")
  }

  @Test func severalStepsAreSavedTogetherAndLeaveATidyFile() throws {
    let old = "# mine\n[pause]\nfullscreen = true\n"
    try folder.write("home/gestured/gestured.toml", old.utf8)
    let tap = "{ type = 'tap', fingers = 4, action = 'toggle' }"
    #expect(
      try config("set", "gesture.a", tap, "set", "gesture.b", tap).status == 78 && text(of: path) == old)
    #expect(
      try config("set", "gesture.a", tap, "set", "gesture.b", tap, "set", "gesture.a.enabled", "false").status
        == 0)
    #expect(
      try config("unset", "gesture.a", "unset", "gesture.b.action", "set", "gesture.b.run", #"echo "a\\b""#)
        .status == 0)
    #expect(
      try text(of: path) == old + "\n[gesture.b]\ntype = \"tap\"\nfingers = 4\n" + #"run = "echo \"a\\\\b\"""#
        + "\n")
    #expect(try config("unset", "gesture.b").status == 0 && text(of: path) == old)
  }

  @Test(arguments: [
    ("gesture.brightness.fingers", "2", #""conflict":"scrolling""#),
    ("gesture.brightness.fingers", "4", #""conflict":"desktop-swipe""#),
    ("gesture.a", "{ type = 'edge', edge = 'left', fingers = 1, action = 'volume' }", #""conflict":"edge""#),
    (
      "gesture.a", "{ type = 'swipe', direction = 'up', fingers = 3, action = 'overview' }",
      #""gestures":["a","brightness"]"#
    ),
  ]) func aDryRunNamesTheConflictAndSavesNothing(key: String, value: String, field: String) throws {
    #expect(try config("set", key, value, "--dry-run", "--json").output.contains(field))
    #expect(!Files.exists(path))
  }

  @Test func undoTakesBackOnlyAChangeThatIsStillTheLast() throws {
    let old = "backlight.min = 20 # mine\n"
    try folder.write("home/gestured/gestured.toml", old.utf8)
    for change in [["unset", "backlight.min"], ["reset"]] {
      #expect(try (change.count == 1 ? config(change[0]) : config(change[0], change[1])).status == 0)
      #expect(try text(of: path) != old && config("undo").status == 0 && text(of: path) == old)
    }
    try folder.write("home/gestured/gestured.toml", "# by hand\n".utf8)
    #expect(try config("undo").errors.contains("nothing was undone") && text(of: path) == "# by hand\n")
  }

  @Test func checkSaysWhyKeysAreInactiveAndAFinePanelGoesBelowOnePercent() throws {
    let personal = "gesture.a = { type = 'tap', fingers = 4, action = 'back' }\nbacklight.min = 0.1\n"
    try folder.write("home/gestured/gestured.toml", personal.utf8)
    let files = [
      "--config", try folder.write("strict.toml", "input.personal_keys = 'never'".utf8), "--user-config",
      path,
    ]
    #expect(try gestured(["check"] + files).output.contains("inactive, because the system's settings"))
    #expect(try gestured(["check", "--json"] + files).output.contains(#""own":true,"lacks":"consent""#))

    for (name, level) in [("brightness", "1000"), ("max_brightness", "96000")] {
      try folder.write("class/backlight/panel/" + name, level.utf8)
    }
    let down = Hardware.pad.events(.row(landing: [0, 0, 0], until: 200, velocity: .heading(180)))
    let recording = try folder.write(
      "down.evemu", (Hardware.pad.description.evemu + down.map(\.evemu).joined()).utf8)
    #expect(try gestured(["replay", recording, "--sysfs", folder.path] + files).status == 0)
    #expect(Files.line(folder.path + "/class/backlight/panel/brightness") == "96")
  }

  @Test func theRecordOfAllowedUsersKeepsOtherLines() throws {
    let record = try folder.write("allowed-keys", "\u{feff}7\r\n# 8 left\r\n 9# nine\r\n10x\r\n".utf8)
    try AllowedUsers.set(61000, named: "ada", isAllowed: true, at: record)
    try AllowedUsers.set(9, named: "nine", isAllowed: false, at: record)
    #expect(try AllowedUsers.read(at: record) == [7, 61000] && text(of: record).contains("# 8 left"))
  }

  @Test(arguments: [("ada", false), ("root", true)])
  func consentDoesNotPassToAnotherAccountWithTheSameID(name: String, isAllowed: Bool) throws {
    let record = folder.path + "/allowed-keys"
    try AllowedUsers.set(0, named: name, isAllowed: true, at: record)
    #expect(AllowedUsers.read(at: record).contains(0) == isAllowed)
  }

  @Test func aNegativeFractionIsAValue() throws {
    try folder.write(
      "home/gestured/gestured.toml", "gesture.t = { type = 'tap', fingers = 4, action = 'brightness' }".utf8)
    #expect(try config("set", "gesture.t.step", "-.5").status == 0)
    #expect(try config("get", "gesture.t.step").output == "-0.5\n")
  }

  @Test(arguments: [
    ("backlight.min", "2", "cannot go below the system's min"),
    ("gesture.brightness.travl", "80", "did you mean"),
    ("gesture.brightness.fingers", "many", "a whole number"),
    (
      "gesture.x", "{type = 'tap', fingers = 4, action = 'keys', keys = 'ctrl+alt+Delete'}",
      "cannot press Ctrl+Alt+Delete"
    ),
    ("pause.apps", "['gimp'", "was not changed"),
  ])
  func aRefusedValueIsNeverWritten(key: String, value: String, cause: String) throws {
    try folder.write("home/gestured/gestured.toml", "# mine\n".utf8)
    let result = try config("set", key, value)
    #expect(result.status == 78 && result.errors.contains(cause), "\(result)")
    #expect(try text(of: path) == "# mine\n" && Files.names(in: path.parentPath) == ["gestured.toml"])
  }

  @Test func aMistakeInTheFileIsToldAtItsLineAndCanBeRemoved() throws {
    try folder.write("home/gestured/gestured.toml", "[pause]\nfulscreen = true\n".utf8)
    #expect(try config("set", "backlight.min", "20").errors.hasPrefix("\(path):2:1: unknown key"))
    #expect(try config("unset", "pause.fulscreen").status == 0)
    #expect(try config("unset", "pause.fulscreen").errors.contains("fullscreen"))
  }

  @Test func severalMistakesAreMendedOneAtATime() throws {
    try folder.write("home/gestured/gestured.toml", "a = 1\ninput.suppress = 7\nbacklight.min = 1\n".utf8)
    #expect(try config("set", "input.suppress", "8").status == 78)
    #expect(try config("set", "input.suppress", "true").errors.contains("unknown key"))
    #expect(try config("unset", "a").errors.contains("below the system's min"))
    #expect(try config("unset", "backlight.min") == (0, "", ""))
    #expect(try text(of: path) == "input.suppress = true\n")
  }

  @Test func aListKeepsTheCommentsInIt() throws {
    let list = "pause.apps = [\n  # paint\n  'a#b', # first\n  'c', 'd' # last\n]\n"
    try folder.write("home/gestured/gestured.toml", list.utf8)
    #expect(try config("set", "pause.apps", "['a#b', 'e']").status == 0)
    #expect(try text(of: path) == "pause.apps = [\n  # paint\n  \"a#b\", # first\n  # last\n  \"e\",\n]\n")
  }

  @Test func aLinkStaysALinkAndItsFileKeepsItsMode() throws {
    let target = try folder.write("dotfiles/mine.toml", "# mine\n".utf8)
    chmod(target, 0o640)
    folder.link("home/gestured/gestured.toml", to: "dotfiles/mine.toml")
    #expect(try config("set", "indicator", "none").status == 0)
    #expect(try text(of: target) == "# mine\nindicator = \"none\"\n" && Files.resolve(path) == target)
    #expect(try FileManager.default.attributesOfItem(atPath: target)[.posixPermissions] as? Int == 0o640)
  }
}
