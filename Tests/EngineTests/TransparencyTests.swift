import CEventCodes
import Config
import Gestures
import Multitouch
import TestSupport
import Testing

// These tests guard the rules by which the gate keeps the meaning of a touch. Real libinput judges the same
// rules in Tests/Integration/scoring/transparency.py.

private func alone(_ fingers: [Finger], on hardware: Hardware = .pad) -> Observer {
  Observer(hardware.events(fingers), of: hardware.description)
}

private func paths(_ desktop: Observer) -> [[String]] {
  desktop.traces.map { $0.points.map { "\($0.time.microseconds) \($0.x) \($0.y)" } }
}

/// libinput reclassifies a contact as a thumb or a palm only in a frame in which it moves.
private func wobbling(x: Double, y: Double) -> Finger {
  Finger(0...800) { Vector(x: x + abs($0.truncatingRemainder(dividingBy: 84) - 42) / 140, y: y) }
}

@Test(arguments: [
  [wobbling(x: 60, y: 76)] + .row(landing: [100, 100], until: 180, y: 30),
  [wobbling(x: 60, y: 76), Finger(100...180, x: 60, y: 30)],
  [wobbling(x: 2, y: 50), Finger(100...500, x: 60, y: 30, velocity: .heading(120, speed: 50), from: 100)],
  [Finger(0...300, x: 60, y: 30, velocity: .heading(40))],
  .row(landing: [0, 14], until: 300, velocity: .heading(90)),
  .row(landing: [0, 14], until: 600, velocity: .heading(0, speed: 10)),
])
func ordinaryTouchesPassFrameForFrame(fingers: [Finger]) throws {
  #expect(try paths(Outcome(fingers).desktop) == paths(alone(fingers)))
}

@Test(arguments: [Hardware.pad, .twoSlotPad]) func aHeldSwipeArrivesWithEveryStepAndSoonCatchesUp(
  hardware: Hardware
)
  throws
{
  let swipe = [Finger].row(landing: [0, 0, 0], until: 400, velocity: .heading(90, speed: 40))
  let (real, shown) = (
    alone(swipe, on: hardware).traces[0], try Outcome(swipe, on: hardware).desktop.traces[0]
  )
  #expect(shown.points.map(\.x) == real.points.map(\.x) && shown.points[5].time > real.points[5].time)
  #expect(shown.points.dropFirst(16).map(\.time) == real.points.dropFirst(16).map(\.time))
}

/// Three fingers that have rolled out of the dead zone, so that their frames are held.
private func rolled(landing: [Double], until end: Double) -> [Finger] {
  [Finger].row(landing: landing, until: end, velocity: .heading(0, speed: 50)).map { finger in
    Finger(finger.down) { finger.path(min($0, 21)) }
  }
}

@Test(arguments: [(140.0, true), (210, false), (3000, false)])
func aLandingThatWasHeldKeepsItsDistanceFromItsLift(lift: Double, isTap: Bool) throws {
  let third = try #require(try Outcome(rolled(landing: [0, 0, 28], until: lift)).desktop.traces.last)
  #expect(third.landedAt > ms(28))
  #expect(try (#require(third.liftedAt) - third.landedAt < .milliseconds(180)) == isTap)
}

@Test func aTapWhoseLiftWasHeldTooLongIsStillATap() throws {
  let config = Settings.table("double", "tap", fingers: 1, "taps = 2")
  #expect(try Outcome([Finger(0...70, x: 60, y: 40)], config: config).desktop.taps == 1)
  #expect(try Outcome([Finger(0...210, x: 60, y: 40)], config: config).desktop.taps == 0)
}

/// The lift waits for the other fingers, in case it is a dropout. That brings it close to the end of the time for a tap.
@Test(arguments: [147.0, 154, 161, 168, 175]) func aTapThatIsOnlyJustInTimeClicksOnce(lift: Double) throws {
  let hand = [Finger(0...lift, x: 23, y: 55)] + .row(landing: [0, 0], until: lift + 21)
  let stays = try Outcome(hand).desktop.traces.compactMap { trace in
    trace.liftedAt.map { $0 - trace.landedAt }
  }
  #expect(stays.contains { $0 < .milliseconds(175) })
  #expect(!stays.contains { (.milliseconds(175) ..< .milliseconds(220)).contains($0) && stays.count > 3 })
}

@Test func aDropoutOfLongAgoDoesNotClickWhenTheHandLifts() throws {
  let resting = [Finger].row(landing: [0, 0, 0], until: 5000).losing(1, during: 70...84)
  let desktop = try Outcome(resting).desktop
  #expect(desktop.taps == 0 && desktop.faults == [])
  #expect(desktop.traces.allSatisfy { $0.liftedAt ?? .zero < ms(5300) })
}

@Test func aHeldJumpComesRightAfterAnotherFrameSoThatLibinputDiscardsIt() throws {
  var hand = [Finger].row(landing: [0, 0, 0], until: 400)
  hand[2].path = { Vector(x: 74, y: $0 < 98 ? 55 : 20) }
  hand[0].path = { Vector(x: 40 + $0.truncatingRemainder(dividingBy: 14) / 100, y: 55) }
  let trace = try #require(try Outcome(hand).desktop.traces.last)
  let jump = try #require(trace.points.firstIndex { $0.y != trace.points[0].y })
  #expect(trace.points[jump].time > ms(98))
  #expect(trace.points[jump].time - trace.points[jump - 1].time <= .milliseconds(12))
}

@Test func aPalmThatFlickersHoldsAScrollOnlyBriefly() throws {
  let palm = [Finger(0...900, x: 20, y: 70)].losing(0, during: 63...77)
  let scroll = [Finger].row(landing: [0, 0], until: 900, velocity: .heading(0, speed: 30))
  let traces = try Outcome(scroll + palm).desktop.traces
  // 5 mm.
  #expect(try #require(traces[0].firstMotion) < ms(167))
}

@Test func aHeavyPalmThatRestedFirstIsNoFingerOnceTheFingersPressHarder() throws {
  var palm = Finger(0...1200, x: 20, y: 76)
  palm.size = 30
  let scroll = [Finger].row(landing: [700, 700], until: 1200, velocity: .heading(0), from: 750)
  var events = Hardware.pad.events([palm] + scroll)
  let pressing = try #require(events.firstIndex { $0.time > ms(720) })
  let sizes = [Int32(1), 2].flatMap { slot in
    [(ABS_MT_SLOT, slot), (ABS_MT_TOUCH_MAJOR, 240)].map {
      InputEvent(at: events[pressing].time, EV_ABS, $0, $1)
    }
  }
  events.insert(contentsOf: sizes, at: pressing)
  let changes = Outcome(events, on: Hardware.pad.description)["contact"].map { $0["change"] }
  #expect(changes == ["set aside"])
}

@Test func pointingThatWasHeldIsNotPlayedFastEnoughToBeAccelerated() throws {
  let hand =
    [Finger].row(landing: [0, 0], until: 70) + [
      Finger(280...700, x: 30, y: 30, velocity: .heading(90), from: 280)
    ]
  let outcome = try Outcome(hand, config: Settings.table("double", "tap", fingers: 2, "taps = 2"))
  let points = try #require(outcome.desktop.traces.last).points
  let speeds = zip(points, points.dropFirst()).map {
    Double($1.x - $0.x) / 20 / $1.time.seconds(since: $0.time)
  }
  #expect(points[0].time > ms(400) && speeds.allSatisfy { $0 < 130 })
}

@Test func aRestThatWasHeldKeepsNoLiftWaiting() throws {
  let hand = rolled(landing: [0, 0, 0], until: 700).map { finger in
    Finger(finger.down) { finger.path($0) + Vector(x: $0.truncatingRemainder(dividingBy: 14) / 140, y: 0) }
  }
  #expect(try Outcome(hand).desktop.traces.allSatisfy { $0.liftedAt ?? .zero <= ms(715) })
}
