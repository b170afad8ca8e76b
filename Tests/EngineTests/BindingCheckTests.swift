import Config
import Formats
import Linux
import TestSupport
import Testing

private func messages(_ toml: String) -> [String] {
  do { return try Config(toml: toml).warnings.map { "warning: " + $0.message } } catch {
    return error.problems.map(\.message)
  }
}

private func table(_ type: String, _ action: String, _ more: String) -> String {
  "[gesture.x]\ntype = \"\(type)\"\nfingers = 5\naction = \"\(action)\"\n\(more)\n"
}

private func file(_ path: String) -> String {
  String(
    decoding: (try? Files.read(#filePath.parentPath + "/../../" + path, limit: .max)) ?? [], as: UTF8.self)
}

@Test(arguments: [
  (#""ctrl+alt+Right""#, "KEY_LEFTCTRL+KEY_LEFTALT+KEY_RIGHT"), (#""super+d""#, "KEY_LEFTMETA+d"),
  (#""XF86AudioMute""#, "KEY_MUTE"), (#""XF86Back""#, "KEY_BACK"), (#""Print""#, "KEY_SYSRQ"),
  (#""KEY_PRINT""#, "KEY_PRINT"), (#""Next""#, "KEY_PAGEDOWN"), (#""XF86ScreenSaver""#, "KEY_COFFEE"),
  (#"" Control_L + Page_Down ""#, "KEY_LEFTCTRL+KEY_PAGEDOWN"), (#""ctrl++""#, "KEY_LEFTCTRL+KEY_KPPLUS"),
  (#""ctrl+-""#, "KEY_LEFTCTRL+-"), (#"["ctrl+shift", "KEY_T"]"#, "KEY_LEFTCTRL+KEY_LEFTSHIFT+KEY_T"),
  (#""LEFTALT+F4""#, "KEY_LEFTALT+KEY_F4"), (#""middle-click""#, "BTN_MIDDLE"), (#""btn_side""#, "BTN_SIDE"),
  (#""ctrl+wheel-up""#, "KEY_LEFTCTRL+WHEEL_UP"), (#""7+wheel-up""#, "7+WHEEL_UP"),
  (#""ctrl+underscore+_""#, "KEY_LEFTCTRL+_"), (#""question+KEY_QUESTION""#, "?+KEY_QUESTION"),
  (#""A+key_a+KEY_MINUS""#, "a+KEY_A+KEY_MINUS"),
])
func keysAreReadAsPeopleWriteThem(written: String, meant: String) throws {
  let binding = try Config(toml: table("tap", "keys", "keys = \(written)")).settings.defaults.bindings[1]
  #expect(binding.explanation == "5-finger tap: keys \(meant)")
}

@Test(arguments: [
  (table("tap", "keys", "keys = \"crtl+a\""), "unknown key name \"crtl\"; did you mean \"ctrl\"?"),
  (table("tap", "keys", "keys = \"ctrl-alt-t\""), "unknown key name \"ctrl-alt-t\"; join the keys"),
  (table("tap", "keys", "keys = \"ctrl+\""), "a key's name is missing"),
  (table("tap", "keys", "keys = \"é\""), "unknown key name \"é\"; name a key or an ASCII"),
  (table("tap", "keys", "keys = \"a+b+c+d+e+f+g+h+i\""), "keys may name at most 8"),
  (table("tap", "keys", "keys = \"Tab\"\nhold = \"alt\""), "hold does not apply"),
  (table("drag", "keys", "keys = \"Tab\"\nhold = \"a\""), "hold takes only modifiers"),
  (table("drag", "volume", "distance = 5"), "distance does not apply to type \"drag\""),
  (table("swipe", "volume", "direction = \"up\"\nwhen = \"lift\""), "when must be one of"),
  (table("tap", "toggle", "after_rest = 300"), "after_rest does not apply to a gesture that is not a drag"),
  (
    "gesture.brightness.after_rest = 300\n"
      + Settings.table("x", "drag", fingers: 3, "direction = \"horizontal\"\nafter_rest = 500"),
    "x cannot be told apart from brightness"
  ),
  (
    "gesture.brightness.after_rest = 300\n" + Settings.table("x", "long-press", fingers: 3),
    "warning: x can never win, because brightness"
  ),
  (
    "input.suppress = false\ngesture.brightness.after_rest = 300",
    "warning: brightness cannot work on a touchpad"
  ),
  ("[input]\nremember = true", "remember must be one of \"touchpads\", \"all\", \"none\""),
  (table("swipe", "volume", "direction = \"up\"\ntravel = 30"), "warning: travel has no effect on a swipe"),
  (
    table("swipe", "volume", "direction = \"up\"\ndistance = 2"), "warning: distance has no effect below 4 mm"
  ),
  (table("drag", "command", "travel = 30"), "warning: travel has no effect on action \"command\""),
  (table("tap", "toggle", "invert = true"), "warning: invert has no effect"),
  (
    table("pinch", "keys", "direction = \"in\"\nkeys = \"a\"\nreverse_keys = \"b\""),
    "warning: reverse_keys has no effect"
  ),
  ("[keyboard_backlight]\nmax = 50", "warning: keyboard_backlight has no effect"),
  ("[device.a]\nkind = \"touchpad\"\nlanding_delay = 0", "warning: landing_delay has no effect"),
  (
    "[gesture.brightness]\nfingers = 4",
    "warning: brightness takes the desktop's own vertical four-finger swipe"
  ),
  (
    Settings.table("back", "swipe", fingers: 3, "direction = \"left\""),
    "warning: back takes the desktop's own horizontal three-finger swipe"
  ),
])
func checkNamesWhatWillNotHappen(toml: String, expected: String) {
  let found = messages(toml)
  #expect(found.count == 1 && found[0].hasPrefix(expected), "\(found)")
}

@Test func whatTheDefaultFileSpellsOutIsNoIdleKey() {
  #expect(messages(table("tap", "toggle", "travel = \"auto\"\ninvert = false")) == [])
}

@Test(arguments: [
  (
    table("drag", "volume", "invert = true\ntravel = 80"),
    "vertical drag: volume rises going down, across its range in 80 mm"
  ),
  (
    table("swipe", "brightness", "direction = \"left\"\nwhen = \"lifted\""),
    "swipe left: brightness down by 10%, on lifting after 10 mm"
  ),
  (
    table(
      "pinch", "keys", "direction = \"in\"\nkeys = \"a\"\nreverse_keys = \"b\"\nrepeat = 5\nhold = \"alt\""),
    "pinch in: keys a going in and b going out, every 5 mm, holding KEY_LEFTALT, at 10 mm"
  ),
])
func aBindingSaysWhatItWillDo(toml: String, expected: String) throws {
  #expect(try Config(toml: toml).settings.defaults.bindings[1].explanation == "5-finger " + expected)
}

@Test func eachRecipeWorksWithEachOtherAndWithFourFingersOrSaysSo() throws {
  let parts = file("config/gestured.toml").split(separator: "## Recipe: ").map(String.init)
  let recipes = parts.dropFirst().map { "## " + $0.replacing("\n# ", with: "\n") }
  #expect(recipes.count == 5)
  for chosen in 0..<1 << recipes.count {
    let used = recipes.indices.filter { chosen >> $0 & 1 == 1 }.map { recipes[$0] }
    #expect(try Config(toml: parts[0] + used.joined()).settings.defaults.bindings.count == used.count + 1)
    guard !used.contains(where: { $0.contains("\n## Excludes: fingers = 4") }) else { continue }
    let four = try Config(toml: parts[0].replacing("\n# fingers = 3", with: "\nfingers = 4") + used.joined())
    #expect(four.settings.defaults.bindings[0].fingers == 4)
  }
}

@Test func eachExampleOfTheManualCanBePastedIntoTheDefaultFile() throws {
  func blocks(_ text: String, from opening: String, to closing: String) -> [String] {
    text.split(separator: opening).dropFirst().compactMap {
      $0.split(separator: closing).first.map(String.init)
    }
  }
  let pages = Files.names(in: #filePath.parentPath + "/../../docs").filter { $0.hasSuffix(".md") }
  let examples =
    (pages.map { "docs/" + $0 } + ["README.md"]).flatMap { blocks(file($0), from: "```toml\n", to: "```") }
    + blocks(file("docs/man/gestured.toml.5"), from: ".EX\n", to: ".EE")
  let forService = try examples.filter {
    !AgentConfig.isMeant(by: try ConfigFile.parse(Array($0.utf8)), named: "")
  }
  #expect(forService.count >= 5)
  let shipped = file("config/gestured.toml")
  for example in forService {
    guard !example.hasPrefix("# ~/.config/gestured/gestured.toml") else {
      #expect(throws: Never.self, "\(example)") { try Config(personal: example, over: shipped) }
      continue
    }
    #expect(throws: Never.self, "\(example)") { try Config(toml: shipped + example) }
    #expect(throws: Never.self, "\(example)") {
      try ConfigFile.parse(Array((shipped.replacing("\n# ", with: "\n") + example).utf8))
    }
  }
  #expect(messages(shipped + "[backlight]\n")[0].hasSuffix("change it where it first stands in the file"))
}

@Test func settingsAreWrittenAgainWithoutComments() throws {
  let config = try Config(
    toml:
      "# secret\n[device.\"a \\\"b\\\" \\\\ \\n\"]\nbacklight.min = \"5%\"\n" + Settings.everyGesture)
  #expect(try Config(toml: config.toml).settings == config.settings && !config.toml.contains("secret"))
}
