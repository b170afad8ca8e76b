import Config
import Gestures
import TestSupport
import Testing

/// Fingers that go left at 80 mm a second, come `back` a way, and lift.
private func swipe(_ distance: Double, back: Double = 0, fingers: Int = 3) -> [Finger] {
  let (turn, end) = (distance / 0.08, (distance + back) / 0.08)
  return (0..<fingers).map { index in
    Finger(0...end + 30) {
      Vector(x: 55 + 17 * Double(index) - 0.08 * (turn - abs(turn - min($0, end))), y: 40)
    }
  }
}

private func play(_ fingers: [Finger], _ more: String = "", on hardware: Hardware = .pad) throws -> Outcome {
  let table = Settings.table("left", "swipe", fingers: fingers.count, "direction = \"left\"\n" + more)
  return try Outcome(fingers, on: hardware, config: table)
}

/// What the desktop saw of the contacts, and when.
private func seen(_ outcome: Outcome) -> String { "\(outcome.desktop.traces)" }

private func reason(_ outcome: Outcome) -> String? {
  outcome["miss"].last { $0["name"] == "left" }?["reason"]
}

@Test(arguments: [Hardware.pad, .twoSlotPad, .screen])
func aNudgeIsNoSwipeAndStillNoClick(hardware: Hardware) throws {
  let nudge = try play(swipe(8), on: hardware)
  #expect(nudge["action"].isEmpty && nudge["gesture"].isEmpty && nudge.claims == 0)
  #expect(reason(nudge) == "3 fingers, but they lifted short of the swipe's distance")
  #expect(nudge.desktop.faults == [] && !nudge.desktop.traces.contains(where: \.hasMoved))
  #expect(try seen(nudge) == seen(play(swipe(8), "distance = 4", on: hardware)))
  let whole = try play(swipe(12), on: hardware)
  #expect(
    whole["action"].count == 1 && whole["gesture"].map { $0["phase"] } == ["ended"] && whole.claims == 1)
}

@Test(arguments: [(4.0, 5.0, 1), (10, 5, 0), (25, 24, 0), (25, 26, 1)])
func aSwipeFiresAtItsDistance(distance: Double, travel: Double, presses: Int) throws {
  #expect(try play(swipe(travel), "distance = \(distance)")["action"].count == presses)
}

@Test func aLongerSwipeIsHiddenNoLater() throws {
  let views = try ["distance = 4", "distance = 30", "when = \"lifted\""].map {
    try seen(play(swipe(40), $0))
  }
  #expect(views[0] == views[1] && views[0] == views[2])
}

@Test func aSwipeThatWaitsForTheLiftCanBeTakenBack() throws {
  let lifted = "when = \"lifted\""
  #expect(try play(swipe(30, back: 25))["action"].count == 1)
  let takenBack = try play(swipe(30, back: 25), lifted)
  #expect(
    takenBack["action"].isEmpty && reason(takenBack) == "3 fingers, but they came back before they lifted")
  let kept = try play(swipe(30, back: 15), lifted)
  #expect(kept["action"].count == 1 && Double(kept["gesture"][0]["time"]) ?? 0 > 0.58)
}

@Test func aSwipeThatTurnsAwayDoesNotFire() throws {
  let hook = (0..<3).map { index in
    Finger(0...600) {
      Vector(x: 55 + 17 * Double(index) - min($0 * 0.08, 5 + $0 * 0.015), y: 70 - max($0 - 80, 0) * 0.1)
    }
  }
  #expect(try play(hook)["action"].isEmpty)
}

@Test func aSwipeCutOffByAnUnplugDoesNotFire() throws {
  let settings = try Settings(
    toml: Settings.table("l", "swipe", fingers: 3, "direction = \"left\"\nwhen = \"lifted\""))
  let events = Hardware.pad.events(swipe(30)).filter { $0.time < ms(300) }
  #expect(Outcome(events, on: Hardware.pad.description, settings: settings)["action"].isEmpty)
}
