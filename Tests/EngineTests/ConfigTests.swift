import Config
import Formats
import Linux
import TestSupport
import Testing
import Wire

private func problems(_ bytes: [UInt8]) -> [String] {
  do { return try ConfigFile.config(from: ConfigFile.parse(bytes)).warnings.map { $0.text(in: "f") } } catch {
    return error.problems.map { $0.text(in: "f") }
  }
}

func problems(_ toml: String) -> [String] { problems(Array(toml.utf8)) }

private let defaultFile = String(
  decoding: (try? Files.read(#filePath.parentPath + "/../../config/gestured.toml", limit: .max)) ?? [],
  as: UTF8.self)

@Test func theDefaultFileMeansTheDefaultsHoweverItIsSaved() throws {
  #expect(defaultFile.contains("[gesture.brightness]"))
  let resaved = [
    defaultFile, "", "\u{feff}" + defaultFile, defaultFile.replacing("\n", with: "\r\n"),
    defaultFile.replacing(" ", with: "\t"),
    String(defaultFile.dropLast()), "# café ñ\n" + defaultFile, defaultFile.replacing("\n", with: "\r"),
    defaultFile.replacing("\"auto\"", with: "\"AUTO\""),
  ]
  for text in resaved {
    let uncommented = text.split(separator: "Recipe:").first?.replacing(/(\R)#[ \t]/) { $0.1 }
    #expect(try Settings(toml: text) == Settings())
    #expect(try Settings(toml: String(uncommented ?? "")) == Settings())
  }
  #expect(problems([0x23, 0xe9, 0x0a] + defaultFile.utf8) == [])
}

@Test func allRecipesWorkTogether() throws {
  let settings = try Settings(toml: defaultFile.replacing("\n# ", with: "\n"))
  #expect(
    settings.defaults.bindings.map(\.name) == [
      "brightness", "slider", "volume", "night", "keyboard-light", "brightness-keys",
    ])
  for landing in [0.0, 400] {
    let events = Hardware.pad.events(.row(landing: [0, 0, landing], until: 650, velocity: .heading(0)))
    #expect(Outcome(events, on: Hardware.pad.description, settings: settings).ended == ["brightness-keys"])
  }
}

@Test(arguments: [("2.5", 2.5), ("\"5%\"", 5), ("\" 7 %\"", 7), ("\"3\"", 3)]) func percentagesAreReadAsTyped(
  text: String, value: Double
) throws {
  #expect(try Settings(toml: "backlight.min = \(text)").defaults.backlight.minimum == value)
}

@Test(arguments: [
  ("[input]\nsupress = true", "f:2:1: unknown key \"supress\"; did you mean \"suppress\"?"),
  ("[gestures.a]", "f:1:2: unknown key \"gestures\"; did you mean \"gesture\"?"),
  ("[backlight]\nmin = 80\nmax = 20", "f:2:7: min (80%) is above max (20%)"),
  ("[backlight]\nmin = nan", "f:2:7: min must be a number from 0 to 100"),
  (
    "[backlight]\ncurve = \"liner\"",
    "f:2:9: curve must be one of \"auto\", \"perceptual\", \"linear\"; did you mean \"linear\"?"
  ),
  ("[backlight]\nmin = 5%", "f:2:8: "),
  (Settings.table("a", "tap", fingers: 0), "f:3:11: fingers must be a whole number from 1 to 5"),
  ("[gesture.brightness]\nfingers = 6", "f:2:11: fingers must be a whole number from 1 to 5"),
  (
    "[gesture.brightnes]\nenabled = false",
    "f:1:10: this gesture needs type, fingers, action; did you mean \"brightness\"?"
  ),
  ("[gesture.brightness]\ntaps = 2", "f:2:8: taps does not apply to type \"drag\""),
  (
    "[gesture.brightness]\naction = \"keys\"\nkeys = [\"KEY_A\", \"KEY_LEFTMTA\"]",
    "f:3:18: unknown key name \"KEY_LEFTMTA\"; did you mean \"KEY_LEFTMETA\"?"
  ),
  (
    Settings.table("up", "swipe", fingers: 3, "direction = \"up\""),
    "f:1:10: up cannot be told apart from brightness"
  ),
  (Settings.table("a", "tap", fingers: 3, "waits_for = \"b\""), "f:6:13: there is no gesture \"b\""),
  (
    Settings.table("a", "tap", fingers: 3, "waits_for = \"b\"")
      + Settings.table("b", "tap", fingers: 4, "waits_for = \"a\""),
    "f:7:10: gestures wait in a cycle (a waits for b waits for a)"
  ),
  (
    Settings.table("a", "swipe", fingers: 2, "direction = \"left\""),
    "f:1:10: warning: a takes brisk two-finger scrolling left, holds back slow two-finger scrolling that way for 8 mm"
  ),
  (
    Settings.table("a", "tap", fingers: 3) + "[input]\nsuppress = false",
    "f:1:10: warning: a cannot work on a touchpad with suppress = false"
  ),
  (
    Settings.table("a", "tap", fingers: 3),
    "f:1:10: warning: a takes the three-finger tap (a middle click), which pastes"
  ),
  (
    Settings.table("a", "swipe", fingers: 3, "direction = \"up\"\nwaits_for = [\"brightness\"]"),
    "f:1:10: warning: a can never win, because brightness, a 3-finger vertical drag, always"
  ),
  (
    Settings.table("a", "drag", fingers: 3) + "[gesture.brightness]\ngoes_before = [\"a\"]",
    "f:1:10: warning: a can never win"
  ),
  (
    Settings.table("a", "swipe", fingers: 3, "direction = \"up\"")
      + "[gesture.brightness]\ntakes_over = [\"a\"]",
    "f:1:10: warning: a can never win"
  ),
  ("[input]\nscroll_delay = 251", "f:2:16: scroll_delay"),
  ("[gesture.brightness]\naction = \"toggle\"\non = 0", "f:1:10: on (0%) is not above off (1%)"),
  ("[device.a.gesture.b]", "f:1:19: no [gesture.b] table defines this gesture"),
])
func aProblemNamesItsPlaceAndCause(toml: String, expected: String) {
  let found = problems(toml)
  #expect(found.count == 1 && found[0].hasPrefix(expected), "\(found)")
}

@Test(arguments: [
  Settings.table("a", "swipe", fingers: 3, "direction = \"up\"\ngoes_before = [\"brightness\"]"),
  Settings.table("a", "swipe", fingers: 3, "direction = \"left\"\nwaits_for = [\"brightness\"]"),
  // Keys sit out on a locked screen, where the dimmer gets its turn.
  Settings.table("a", "drag", fingers: 3, "goes_before = [\"brightness\"]"),
])
func aBindingThatSometimesWinsIsNotCalledHopeless(toml: String) throws {
  #expect(try !Config(toml: toml).warnings.contains { $0.message.contains("never win") })
}

@Test func pastedCharactersAreNamed() {
  #expect(problems("[input]\nsuppress\u{a0}= true")[0].contains("no-break space"))
  #expect(problems("[backlight]\ndevice = \u{201c}auto\u{201d}")[0].contains("straight quotes"))
}

@Test func everyProblemIsListedInOrder() {
  #expect(
    problems("[backlight]\nmax = 500\n[input]\nsuppress = \"yes\"\nx = 1").map { $0.prefix(3) } == [
      "f:2", "f:4", "f:5",
    ])
}

@Test func inputPastALimitIsRefusedByName() {
  #expect(problems(Array(repeating: 0x23, count: ConfigFile.sizeLimit)) == [])
  #expect(problems(Array(repeating: 0x23, count: ConfigFile.sizeLimit + 1))[0].contains("1 MB"))
  #expect(problems(String(repeating: "a.", count: 5000) + "a = 1")[0].contains("4096 dots"))
  #expect(problems("a = " + String(repeating: "[", count: 300))[0].contains("256"))
  #expect(problems((0...64).map { "[device.d\($0)]\n" }.joined())[0].contains("more than 64"))
  #expect(problems([0xff, 0xfe, 0x23, 0])[0].contains("UTF-16"))
}

@Test func anAgentTakesAListOrALineThatNeedsNoShell() throws {
  func load(_ toml: String) throws -> AgentConfig { try AgentConfig(ConfigFile.parse(Array(toml.utf8))) }
  #expect(try load("[command.a]\nrun = [\"echo\", \"$HOME x\"]").commands == ["a": ["echo", "$HOME x"]])
  #expect(throws: ConfigError.self) { try load("[command.a]\nrun = \"echo $HOME\"") }
  let request = SubscribeRequest([.level], commands: ["a"])
  #expect(SubscribeRequest(line: request.line.utf8) == request)
  #expect(SubscribeRequest(line: "2 level".utf8) == nil)
}

@Test func aRequestWithTooManyCommandsStillFitsItsLine() {
  let names = (100..<228).map { String(repeating: "x", count: 45) + "\($0)" }
  let line = SubscribeRequest([.agent], commands: Set(names)).line.utf8
  #expect(line.count <= SubscribeRequest.lineLimit)
  #expect(SubscribeRequest(line: line).map { $0.topics == [.agent] && $0.commands.count > 64 } == true)
}
