import Config
import Gestures
import TestSupport
import Testing

/// Three fingers on a ring, whose spread or turn grows by `distance` millimetres and then comes `back`.
private func hand(_ type: String, _ distance: Double, back: Double = 0) -> [Finger] {
  let (turn, end) = (distance * 20, (distance + back) * 20)
  let ring: [Finger] = type == "pinch" ? .ring(3, growth: -25) : .ring(3, turn: 25 / 20 * 180 / .pi)
  return ring.map { finger in Finger(0...end + 30) { finger.path(turn - abs(turn - min($0, end))) } }
}

private func presses(_ type: String, _ hand: [Finger], _ more: String = "") throws -> Int {
  try Outcome(hand, config: Settings.table("own", type, fingers: 3, more))["action"].count
}

@Test(
  arguments: ["pinch", "rotate"],
  [("", 6.0, 0), ("", 11, 1), ("distance = 20", 19, 0), ("distance = 20", 21, 1)])
func aPinchOrRotationFiresAtItsDistance(type: String, row: (String, Double, Int)) throws {
  #expect(try presses(type, hand(type, row.1), row.0) == row.2)
}

@Test(arguments: ["pinch", "rotate"]) func oneThatWaitsForTheLiftCanBeTakenBack(type: String) throws {
  #expect(try presses(type, hand(type, 20, back: 15)) == 1)
  #expect(try presses(type, hand(type, 20, back: 15), "when = \"lifted\"") == 0)
  #expect(try presses(type, hand(type, 20, back: 5), "when = \"lifted\"") == 1)
}

@Test func aRepeatWaitsForTheDistanceAndACommandDoesToo() throws {
  let repeating = "direction = \"in\"\nrepeat = 1"
  #expect(try presses("pinch", hand("pinch", 8), repeating) == 0)
  #expect(try (14...16).contains(presses("pinch", hand("pinch", 20), repeating)))
  let command = "[gesture.own]\ntype = \"pinch\"\nfingers = 3\naction = \"command\""
  #expect(try [6, 12].map { try Outcome(hand("pinch", $0), config: command)["command"].count } == [0, 1])
}

@Test func aLevelFollowsAPinchFromItsBegin() throws {
  let config = "[gesture.own]\ntype = \"pinch\"\nfingers = 3\naction = \"brightness\"\n"
  #expect(try Outcome(hand("pinch", 8), config: config).level < 500)
  #expect(
    try Config(toml: config + "distance = 20").warnings.contains {
      "\($0)".contains("distance has no effect")
    })
}

@Test(arguments: ["", "goes_before = \"short\""], ["", "when = \"lifted\""])
func aShortAndALongSwipeShareADirection(relation: String, moment: String) throws {
  let config =
    Settings.table("short", "swipe", fingers: 3, "direction = \"left\"\n" + moment)
    + Settings.table("long", "swipe", fingers: 3, "direction = \"left\"\ndistance = 40\n" + relation)
  for (distance, fired) in [(6.0, [String]()), (18, ["short"]), (55, ["long"])] {
    let outcome = try Outcome(
      .row(landing: [0, 0, 0], until: distance / 0.08, velocity: .heading(270), x: 70), config: config)
    #expect(outcome.ended == fired && outcome.desktop.taps == 0)
    #expect(fired.isEmpty || outcome.desktop.isUntouched)
  }
  #expect(try !Config(toml: config).warnings.contains { "\($0)".contains("never win") })
}

@Test func aPersonalPinchDoesNotInheritTheDistanceOfTheSystemsSwipe() throws {
  let system =
    "gesture.g = { type = 'swipe', fingers = 4, direction = 'up', distance = 60, action = 'command' }"
  let config = try Config(personal: "gesture.g.type = 'pinch'", over: system)
  #expect(config.settings.defaults.bindings[1].reach == Reach())
}
