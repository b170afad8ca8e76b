import Gestures
import Replay
import TestSupport
import Testing

private let up = Vector.heading(0)

private func play(_ hand: [Finger], canCancel: Bool = false, _ config: String = "") throws -> Outcome {
  try Outcome(hand, on: .screen, config: config) {
    $0.engine.conditions.focusAndPause.canCancelTouches = canCancel
  }
}

/// Each finger slides 1 mm as it lands. The hand then rests, and drags up.
private func slidingDrag(landing: [Double], rest: Double) -> [Finger] {
  let start = (landing.max() ?? 0) + rest
  return [Finger].row(landing: landing, until: start + 400, velocity: up, from: start).map { finger in
    Finger(finger.down) {
      finger.path($0) + Vector(x: 0.6, y: 0.8) * min(($0 - finger.down.lowerBound) / 20, 1)
    }
  }
}

private let gaps: [Double] = [0, 35, 70, 147]
private let landings: [[Double]] = gaps.flatMap { gap in gaps.map { [0, gap, gap + $0] } }

@Test(arguments: landings, [21.0, 700, 2000]) func aDragNeverLandsHoweverItsFingersDo(
  landing: [Double], rest: Double
)
  throws
{
  let outcome = try play(slidingDrag(landing: landing, rest: rest))
  #expect(outcome.claims == 1 && outcome.level > 600 && outcome.forwarded.isEmpty)
}

@Test(arguments: landings, [21.0, 2000])
func aFingerThatGotThroughIsCancelledBeforeItIsALongPress(landing: [Double], rest: Double) throws {
  let outcome = try play(slidingDrag(landing: landing, rest: rest), canCancel: true)
  #expect(outcome.claims == 1 && outcome.desktop.faults == [])
  #expect(outcome.desktop.traces.count == (landing[1] > 60 ? 1 : 0))
  for trace in outcome.desktop.traces {
    #expect(trace.isPalm && trace.travel == .zero && trace.liftedAt == ms(landing[2]))
  }
}

@Test func aCancelledFingerLandsAgainIfItsHandMakesNoGesture() throws {
  let hand = [Finger].row(landing: [0, 98, 105], until: 600, velocity: .heading(90), from: 200)
  let desktop = try play(hand, canCancel: true).desktop
  #expect(desktop.faults == [] && desktop.traces.map(\.isPalm) == [true, false, false, false])
  #expect(desktop.traces.dropFirst().allSatisfy { $0.travel.x > 30 })
}

@Test(arguments: [
  (1, false, "", 160.0), (1, true, "", 60), (1, true, "250", 250), (1, false, "30", 30),
  (1, false, "\"auto\"", 160),
  (2, true, "", 174), (3, true, "", 2528), (3, false, "0", 28),
])
func stillFingersLandAfterTheirWait(fingers: Int, canCancel: Bool, delay: String, time: Double) throws {
  let hand = [Finger].row(landing: Array([0, 14, 28].prefix(fingers)), until: 3000)
  let outcome = try play(hand, canCancel: canCancel, delay.isEmpty ? "" : "input.landing_delay = \(delay)")
  #expect(outcome.desktop.traces.count == fingers && outcome.desktop.traces.last?.landedAt == ms(time))
}

@Test(arguments: [(1, 28.0), (2, 98), (3, 1400)]) func fingersThatLiftGoThroughAtOnce(
  fingers: Int, lift: Double
)
  throws
{
  let traces = try play(.row(landing: Array(repeating: 0, count: fingers), until: lift)).desktop.traces
  #expect(traces.count == fingers && traces.allSatisfy { $0.landedAt == ms(lift) && $0.liftedAt == ms(lift) })
}

@Test func aFingerThatDrawsGoesThroughAtOnceWithItsWholePath() throws {
  let pen = [Finger(0...280, x: 40, y: 40, velocity: .heading(90, speed: 50))]
  let trace = try #require(try play(pen).desktop.traces.first)
  let real = Observer(Hardware.screen.events(pen), of: Hardware.screen.description).traces[0]
  #expect(trace.landedAt == ms(28) && trace.points.map(\.x) == real.points.map(\.x))
}

@Test func nothingWaitsInAnExceptedApplication() throws {
  let hand = [Finger].row(landing: [0, 14, 28], until: 500)
  let outcome = try Outcome(hand, on: .screen, config: "gesture.brightness.except_in = \"krita\"") {
    $0.engine.conditions.focusAndPause = .init(application: "krita", $0.engine.settings)
  }
  #expect(outcome.desktop.traces.map(\.landedAt) == [ms(0), ms(14), ms(28)])
}

/// A cancel is a click on Xorg and stays down on Hyprland, and so would a lift in place be a click anywhere.
@Test(arguments: [
  ([0.0, 198, 205], 250.0, 160), ([0, 0, 0], 2700, 60), ([0, 0, 0], 50, 0), ([0, 0, 350], 0, 60),
])
func whereNoCancelIsHonouredAContactThatGotThroughEndsAsAStroke(landings: [Double], start: Double, delay: Int)
  throws
{
  let outcome = try play(
    .row(landing: landings, until: start + 900, velocity: up, from: start, y: 78),
    "input.landing_delay = \(delay)")
  #expect(outcome.claims == 1 && outcome.desktop.faults == [] && !outcome.desktop.traces.isEmpty)
  for trace in outcome.desktop.traces {
    #expect(!trace.isPalm && (8.9...30).contains(trace.travel.length))
    #expect(try #require(trace.liftedAt) - #require(trace.lastMotion) >= .milliseconds(150))
  }
}

@Test(arguments: [40.0, 6]) func aShortDragStillLeavesAStroke(y: Double) throws {
  let outcome = try play(.row(landing: [0, 182, 182], until: 360, velocity: up, from: 300, y: y))
  #expect(outcome.claims == 1 && outcome.desktop.traces.map(\.travel) == [Vector(x: 0, y: y > 9 ? -9 : 9)])
}

@Test func oneFingerOfASlowHandMayDriftWhileItRests() throws {
  var hand = [Finger].row(landing: [0, 140, 280], until: 2400, velocity: up, from: 2000)
  hand[1].path = { [plain = hand[1].path] in plain($0) + Vector(x: min(max($0 - 400, 0) / 100, 1.6), y: 0) }
  let outcome = try play(hand)
  #expect(outcome.claims == 1 && outcome.forwarded.isEmpty)
}
