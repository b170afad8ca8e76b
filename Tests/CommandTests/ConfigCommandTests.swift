import Foundation
import Linux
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
    try gestured(["config", "--config", system, "--user-config", path] + words)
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
    ("gesture.x", "{type = 'tap', fingers = 4, action = 'keys', keys = 'a'}", "press keys"),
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
