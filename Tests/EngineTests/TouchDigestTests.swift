import Config
import Gestures
import Multitouch
import Replay
import TestSupport
import Testing

private let busy =
  ["left", "right"].map { Settings.table($0, "swipe", fingers: 3, "direction = \"\($0)\"") }.joined()
  + Settings.table("tap", "tap", fingers: 3) + Settings.table("pinch", "pinch", fingers: 3)
  + Settings.table("two", "tap", fingers: 2)

private func hand(_ degrees: Double, until end: Double = 300, from start: Double = 0) -> [Finger] {
  .row(landing: [start, start, start], until: start + end, velocity: .heading(degrees), from: start)
}

private func lines(_ fingers: [Finger], config: String = busy) throws -> [String] {
  try Outcome(fingers, config: config)["touch"].map { "\($0["time"]) \($0.sentence ?? "")" }
}

@Test func eachTouchHasOneLineWithItsTime() throws {
  let pointing = [Finger(2100...2400, x: 20, y: 40, velocity: .heading(90), from: 2100)]
  #expect(
    try lines(hand(270) + hand(0, from: 700) + hand(90, until: 100, from: 1400) + pointing) == [
      "0 left: gesture recognized on Test pad", "0.7 brightness: gesture recognized on Test pad",
      "1.4 right: not recognized: 3 fingers, but they lifted short of the swipe's distance",
    ])
}

@Test func theNearestMissIsTheStrokeThatLeanedLeast() throws {
  let config = busy.replacing("direction = \"right\"", with: "direction = \"right\"\nenabled = false")
  let found = try lines(hand(60, until: 400), config: config)
  #expect(
    found.count == 1
      && found[0].wholeMatch(of: /0 brightness: not recognized: .* (59|60|61) degrees .*/) != nil)
}

@Test func thePictureNamesTheWinnerAndEachLosersReason() throws {
  let events = Hardware.pad.events(hand(270))
  var timeline: Timeline?
  _ = Outcome(events, on: Hardware.pad.description, settings: try Settings(toml: busy)) {
    timeline = Timeline(of: $0)
  }
  let svg = try #require(timeline).svg
  #expect(
    svg.contains(">left: won") && svg.contains("180 degrees from right") && svg.contains(">tap: lost at "))
}
