import Config
import TestSupport
import Testing

@Test(arguments: [
  ("[backlight]\nmax = 80%", "add quotes, as in max = \"80%\""),
  ("[backlight]\r\ncurve = linear # even\r\n", "add quotes, as in curve = \"linear\""),
  ("[gesture.brightness]\ninvert = True", "write true or false"),
  ("[backlight]\nmin = 0,5", "correct the TOML here"),
  ("[gesture.brightness]\nspeed = 2", "its travel"),
  ("[input]\nsensitivity = 2", "its travel"),
  ("[gesture.menu]\ncommand = \"rofi\"", "in a [gesture.NAME] table of ~/.config/gestured/gestured.toml"),
  ("\n[device.touchpad.backlight]\nmin = 5", "warning: this table is only for a device whose whole name"),
  ("[gesture.brightness]\ntakes_over = \"brightness\"", "warning: takes_over names the gesture itself"),
  (
    "gesture.p = { type = \"pinch\", fingers = 2, action = \"volume\" }\ndevice.x1.gesture.p.fingers = 1",
    "one finger"
  ),
]) func aMistakeGetsItsRemedy(toml: String, remedy: String) {
  #expect(problems(toml).contains { $0.hasPrefix("f:2:") && $0.contains(remedy) }, "\(problems(toml))")
}

@Test(arguments: ["[device.bcm5974]", "[device.\"ELAN Touchpad\"]", "[device.pad]\nkind = \"touchpad\""])
func aTableThatCanMatchEarnsNoWarning(toml: String) { #expect(problems(toml) == []) }

@Test(arguments: ["simultaneous_with", "takes_over"]) func aRelationToItselfIsIgnored(key: String) throws {
  #expect(try Settings(toml: "gesture.brightness.\(key) = \"brightness\"") == Settings())
}

@Test func aDeviceMayTakeOtherFingers() throws {
  let config = "[device.screen]\nkind = \"touchscreen\"\ngesture.brightness.fingers = 4"
  let levels = try [Hardware.pad, .screen].flatMap { hardware in
    try [3, 4].map { count in
      let drag = [Finger].row(landing: Array(repeating: 0, count: count), until: 300, velocity: .heading(0))
      return try Outcome(drag, on: hardware, config: config).level > 500
    }
  }
  #expect(levels == [true, false, false, true])
}

/// A suggestion for each of them would take minutes here.
@Test(.timeLimit(.minutes(2))) func unknownKeyNamesStopAtTheHundredth() {
  let chord = "\"" + (0..<8).map { "xyzzy\($0)" }.joined(separator: "+") + "\""
  let tables = (0..<64).map { Settings.table("g\($0)", "tap", fingers: 3) }
  let devices = (0..<24).flatMap { device in
    ["[device.d\(device).gesture]\n"] + (0..<64).map { "g\($0) = { keys = \(chord) }\n" }
  }
  let found = problems((tables + devices).joined().replacing("\"KEY_A\"", with: chord))
  #expect(found.count == 100 && found.count { $0.contains("unknown key name") } > 50)
}

@Test func dotsInCommentsAreNotNesting() {
  for line in ["# a = 1.5 ...\n", "  # device = \"a.b\" ... it's [x]\n"] {
    #expect(problems(String(repeating: line, count: 1100)) == [])
  }
  let dots = String(repeating: "a.", count: 5000)
  #expect(problems("backlight.device = \"x\" # " + dots) == [])
  for hidden in ["\"#\".\(dots)a = 1", "x = [\"\"\"\n# \"\"\", { \(dots)a = 1 }]"] {
    #expect(problems(hidden).first?.contains("4096 dots") == true)
  }
}
