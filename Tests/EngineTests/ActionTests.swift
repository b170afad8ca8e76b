import Config
import Engine
import Gestures
import Replay
import TestSupport
import Testing

private func taps(at times: [Double], fingers: Int = 3) -> [Finger] {
  times.flatMap { [Finger].row(landing: Array(repeating: $0, count: fingers), until: $0 + 70) }
}

private func binding(_ type: String, _ action: String, _ more: String = "") -> String {
  "[gesture.x]\ntype = \"\(type)\"\nfingers = 3\naction = \"\(action)\"\n\(more)\n"
}

private let drag = [Finger].row(landing: [0, 0, 0], until: 400, velocity: .heading(0))

@Test(arguments: [
  ("tap", taps(at: [0])), ("double", taps(at: [0, 200], fingers: 1)),
  ("press", .row(landing: [0, 0, 0], until: 800)),
  ("left", .row(landing: [0, 0], until: 300, velocity: .heading(270))), ("pinch", .ring(growth: -30)),
  ("rotate", .ring(turn: 90)),
  ("edge", .row(landing: [0], until: 300, velocity: .heading(0), x: 3)), ("brightness", drag),
])
func eachGestureEndsItselfAloneAndIsHidden(name: String, fingers: [Finger]) throws {
  for hardware in [Hardware.pad, .screen] {
    let outcome = try Outcome(fingers, on: hardware, config: Settings.everyGesture)
    #expect(outcome.ended == [name] && outcome.claims == 1)
    #expect(outcome["action"].count == (name == "brightness" ? 0 : 1))
    // One finger on a screen gets through before it can be known for a gesture.
    #expect(
      outcome.desktop.traces.allSatisfy {
        hardware.isScreen && name == "edge" ? $0.travel.length.rounded() == 9 : $0.isPalm && !$0.hasMoved
      })
  }
}

@Test func aTapThatWaitedForASecondStillReachesTheDesktop() throws {
  let outcome = try Outcome(
    taps(at: [0], fingers: 1), config: Settings.table("double", "tap", fingers: 1, "taps = 2"))
  let tap = try #require(outcome.desktop.traces.last)
  #expect(outcome.claims == 0 && !tap.isPalm && tap.landedAt == ms(370) && tap.liftedAt == ms(370))
}

@Test func aTouchAfterAWaitingTapIsNotSwallowed() throws {
  let config = Settings.table("one", "tap", fingers: 3) + Settings.table("two", "tap", fingers: 3, "taps = 2")
  let outcome = try Outcome(
    taps(at: [0]) + [Finger(200...600, x: 20, y: 40, velocity: .heading(90), from: 200)], config: config)
  #expect(outcome.ended == ["one"])
  #expect(outcome.desktop.traces.last?.hasMoved == true)
}

@Test func aToggleFadesOutAndBackAndCanBeReversed() throws {
  let outcome = try Outcome(taps(at: [0, 1000]), config: binding("tap", "toggle"))
  #expect(outcome["level"].filter { $0["final"] == "true" }.map { $0["value"] } == ["10", "500"])
  #expect((28...32).contains(outcome.levels.count))
  let reversed = try Outcome(taps(at: [0, 140]), config: binding("tap", "toggle")).levels
  #expect(reversed.last == 500 && (50...250).contains(reversed.min() ?? 0))
  let replaced = try Outcome(taps(at: [0, 1000]), config: binding("tap", "toggle", "on = 80\noff = \"20%\""))
    .levels
  #expect(replaced.min() == 200 && replaced.last == 800)
}

@Test func aToggleAfterADragToTheBottomReturnsToTheLevelBeforeIt() throws {
  let down = [Finger].row(landing: [0, 0, 0], until: 700, velocity: .heading(180, speed: 100), y: 2)
  let outcome = try Outcome(down + taps(at: [1500]), config: binding("tap", "toggle"))
  #expect(outcome["level"].filter { $0["final"] == "true" }.map { $0["value"] } == ["10", "500"])
}

@Test func aToggleWithNoLevelToReturnToGoesHalfWayUpTheScale() throws {
  let dark = try FakeSysfs().with("panel", max: 1000, at: 10)
  #expect((220...230).contains(try dark.writes(taps(at: [0]), binding("tap", "toggle")).last?.level ?? 0))
}

@Test func aOneShotStepsAtLeastOneLevel() throws {
  #expect(
    try Outcome(taps(at: [0, 400, 800]), config: binding("tap", "keyboard-backlight")).levels == [2, 3])
  #expect(
    try Outcome(
      taps(at: [0]), config: binding("tap", "brightness", "step = -10\n[backlight]\ncurve = \"linear\"")
    ).levels == [401])
}

@Test func keysRepeatPerDistanceInBothDirections() throws {
  let thereAndBack = (0..<3).map { index in
    Finger(0...600) { Vector(x: 40 + 17 * Double(index), y: 20 + abs($0 - 400) * 0.1) }
  }
  let volume = try Outcome(thereAndBack, config: "gesture.brightness.action = \"volume\"")["action"].map {
    $0["keys"]
  }
  #expect(volume == Array(repeating: "KEY_VOLUMEUP", count: 9) + Array(repeating: "KEY_VOLUMEDOWN", count: 4))
  let chord = "[gesture.brightness]\naction = \"keys\"\nkeys = [\"key_leftmeta\", \"KEY_D\"]\n"
  #expect(try Outcome(thereAndBack, config: chord)["action"].map { $0["keys"] } == ["KEY_LEFTMETA+KEY_D"])
  #expect(try Outcome(drag, config: chord + "repeat = 10")["action"].count == 2)
}

@Test func aDeviceTableOverridesTheAction() throws {
  let config =
    "[device.screens]\nkind = \"touchscreen\"\ngesture.brightness.invert = true\n[device.\"*pad\"]\ngesture.brightness.enabled = false"
  #expect(try Outcome(drag, on: .screen, config: config).levels.last ?? 500 < 500)
  #expect(try Outcome(drag, on: .pad, config: config).claims == 0)
}

@Test func aGestureThatCannotActClaimsNothing() throws {
  let command = "gesture.brightness.action = \"command\""
  #expect(try Outcome(drag, config: command)["command"].count == 1)
  #expect(try Outcome(drag, config: command) { $0.engine.conditions.commands = [] }.claims == 0)
  #expect(try Outcome(drag, config: command) { $0.engine.conditions.isLocked = true }.claims == 0)
  #expect(try Outcome(drag) { $0.engine.conditions.isLocked = true }.claims == 1)
  let dryRun = try Outcome(drag) {
    ($0.engine.conditions.lights, $0.engine.conditions.isDryRun) = ([], true)
  }
  #expect(dryRun.claims == 1 && dryRun["unhandled"].count == 1)
}

@Test func newSettingsWaitForTheGestureToEnd() throws {
  let inverted = try Settings(toml: "gesture.brightness.invert = true")
  let second = [Finger].row(landing: [1000, 1000, 1000], until: 1400, velocity: .heading(0), from: 1000)
  let outcome = try Outcome(drag + second, at: (100, { $0.engine.settings = inverted }))
  let finals = outcome["level"].filter { $0["final"] == "true" }.compactMap { Int($0["value"]) }
  #expect(finals.count == 2 && finals[0] == 1000 && finals[1] < 500)
}

@Test func aNearMissSaysWhyAndOrdinaryUseSaysNothing() throws {
  #expect(
    try Outcome(.row(landing: [0, 0, 0], until: 300, velocity: .heading(52)))["miss"].map { $0["reason"] }
      == ["3 fingers, but 52 degrees from vertical"])
  #expect(try Outcome(.row(landing: [0, 0], until: 300, velocity: .heading(0))).messages.isEmpty)
}

@Test func aHostileNameStaysText() throws {
  var device = Hardware.pad.description
  device.name = "$(touch x) \"\\\n\u{1b}[2J\u{9b}<é>"
  let message = try #require(Outcome(Hardware.pad.events(drag), on: device)["gesture"].first)
  #expect(message["device"] == device.name)
  #expect(message.json.contains(#"$(touch x) \"\\\u000a\u001b[2J\u009b<é>"#))
  #expect(message.sentence == "brightness: gesture began on $(touch x) \"\\??[2J?<é>")
}

@Test(arguments: [42.0, 49, 56]) func jitterDoesNotTurnAOnceOnlyActionRound(moment: Double) throws {
  let hand = (0..<3).map { index in
    Finger(0...300) { Vector(x: 40 + 17 * Double(index), y: 60 - ($0 == moment ? $0 - 8 : $0) * 0.08) }
  }
  let config = "[gesture.brightness]\naction = \"keys\"\nkeys = [\"KEY_UP\"]\nreverse_keys = [\"KEY_DOWN\"]"
  #expect(try Outcome(hand, config: config)["action"].map { $0["keys"] } == ["KEY_UP"])
}

@Test func withoutSuppressionAPadHasOnlyLibinputsGestures() throws {
  let config = "input.suppress = false\n" + binding("tap", "toggle")
  #expect(try Outcome(taps(at: [0]), config: config).claims == 0)
  #expect(try Outcome(taps(at: [0]), on: .screen, config: config).claims == 1)
  #expect(try Outcome(drag, config: config).claims == 1)
}
