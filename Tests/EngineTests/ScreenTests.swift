import Gestures
import TestSupport
import Testing

private let up = Vector.heading(0)

@Test(arguments: [(1, 60.0), (2, 160), (3, 400)]) func stillFingersLandAfterTheirCap(
  fingers: Int, cap: Double
) throws {
  let hand = [Finger].row(landing: Array([0, 14, 28].prefix(fingers)), until: 900)
  #expect(try Outcome(hand, on: .screen).desktop.traces.map(\.landedAt) == hand.map { _ in ms(cap) })
  let prompt = try Outcome(hand, on: .screen, config: "[input]\nlanding_delay = 0")
  #expect(prompt.desktop.traces.map(\.landedAt) == hand.map { ms($0.down.lowerBound) })
}

@Test(arguments: [[0.0, 0, 0], [0, 49, 154]]) func aDragThatIsDecidedInTimeNeverLands(landings: [Double])
  throws
{
  let outcome = try Outcome(.row(landing: landings, until: 700, velocity: up, from: 250), on: .screen)
  #expect(outcome.claims == 1 && outcome.forwarded.isEmpty)
}

/// A cancel is a click on Xorg and stays down on Hyprland, and so would a lift in place be a click anywhere.
@Test(arguments: [
  ([0.0, 98, 105], 150.0, 60), ([0, 0, 0], 700, 60), ([0, 0, 0], 50, 0), ([0, 0, 350], 0, 60),
])
func aContactThatGotThroughEndsAsAStroke(landings: [Double], start: Double, delay: Int) throws {
  let outcome = try Outcome(
    .row(landing: landings, until: start + 900, velocity: up, from: start, y: 78), on: .screen,
    config: "[input]\nlanding_delay = \(delay)")
  #expect(outcome.claims == 1 && outcome.desktop.faults == [] && !outcome.desktop.traces.isEmpty)
  for trace in outcome.desktop.traces {
    #expect(!trace.isPalm && (8.9...30).contains(trace.travel.length))
    #expect(try #require(trace.liftedAt) - #require(trace.lastMotion) >= .milliseconds(150))
  }
}

@Test(arguments: [40.0, 6]) func aShortDragStillLeavesAStroke(y: Double) throws {
  let outcome = try Outcome(
    .row(landing: [0, 84, 84], until: 360, velocity: up, from: 300, y: y), on: .screen)
  #expect(outcome.claims == 1 && outcome.desktop.traces.map(\.travel) == [Vector(x: 0, y: y > 9 ? -9 : 9)])
}
