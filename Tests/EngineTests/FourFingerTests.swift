import Config
import Gestures
import Multitouch
import Replay
import TestSupport
import Testing

private let up = Vector.heading(0)
private let always = "input.four_fingers_as_three = \"always\"\n"
private let devices = [Hardware.pad, .threeSlotPad, .twoSlotPad, .screen]
/// It goes 32 mm up.
private let swipe = [Finger].row(landing: [0, 7, 14, 21], until: 500, velocity: up, from: 100, y: 65)

/// Plays a hand on a desktop that needs three fingers on every kind of device.
private func play(
  _ hand: [Finger], on hardware: Hardware = .pad, _ config: String = "", presses: [ClosedRange<Double>] = [],
  prepare: (Replay) -> Void = { _ in }
) throws -> Outcome {
  Outcome(
    hardware.events(hand, presses: presses), on: hardware.description, settings: try Settings(toml: config)
  ) {
    $0.engine.conditions.focusAndPause.needsThreeFingers = [.touchpad, .touchscreen]
    prepare($0)
  }
}

extension Observer {
  /// The number of fingers that the desktop saw in each frame in which a contact was 1 mm from its landing.
  fileprivate var movingCounts: Set<Int> {
    let moving = traces.compactMap { trace in trace.firstMotion.map { ($0, trace.lastMotion ?? $0) } }
    return Set(
      counts.filter { count in moving.contains { $0 <= count.time && count.time < $1 } }.map(\.fingers))
  }

  /// The travel of the contacts that moved, if the desktop saw three fingers that moved as one and lifted together.
  fileprivate var threeFingerTravel: Vector? {
    let moved = traces.filter(\.hasMoved)
    guard faults.isEmpty, taps == 0, movingCounts == [3], let first = moved.first,
      moved.allSatisfy({ $0.liftedAt == first.liftedAt && ($0.travel - first.travel).length < 0.2 })
    else { return nil }
    return first.travel
  }
}

@Test(arguments: devices) func fourFingersReachTheDesktopAsThree(hardware: Hardware) throws {
  let outcome = try play(swipe, on: hardware)
  let travel = try #require(outcome.desktop.threeFingerTravel)
  #expect(abs(travel.y + 31.7) < 0.5 && travel.x == 0 && outcome.levels.isEmpty)
  #expect(try play(Array(swipe.prefix(3)), on: hardware).level > 500)
}

@Test(arguments: [63.0, 154, 252], [Hardware.pad, .screen])
func aLateFourthFingerStillMakesOneSwipe(landing: Double, hardware: Hardware) throws {
  let outcome = try play(.row(landing: [0, 0, 0, landing], until: 700, velocity: up, y: 75), on: hardware)
  #expect(try #require(outcome.desktop.threeFingerTravel).y < -27 && outcome.level == 500)
}

@Test(arguments: devices) func fingersThatLiftOneByOneNeitherScrollNorPoint(hardware: Hardware) throws {
  var hand = swipe
  for index in hand.indices { hand[index].down = hand[index].down.lowerBound...400 + 130 * Double(index) }
  #expect(abs(try #require(play(hand, on: hardware).desktop.threeFingerTravel).y + 23.9) < 0.5)
}

@Test func aPadMayLocateOnlyTheOuterFingers() throws {
  let hand = [20.0, 80, 40, 60].map { Finger(0...400, x: $0, y: 60, velocity: up, from: 50) }
  #expect(try play(hand, on: .twoSlotPad).desktop.threeFingerTravel != nil)
}

@Test func theThreeFingersFollowAHandThatStopsAndTurnsBack() throws {
  let hand = swipe.map { finger in Finger(finger.down) { finger.path($0 < 400 ? min($0, 250) : 650 - $0) } }
  let last = try #require(play(hand).desktop.traces.last { $0.hasMoved })
  #expect(last.points.contains { $0.time == ms(406) && $0.y > last.points.map(\.y).min() ?? 0 })
}

@Test func aRestingThumbIsHiddenAndItsLiftDoesNotClick() throws {
  let thumb = Finger(0...1560, x: 60, y: 78)
  let hand = [Finger].row(landing: [0, 7, 14, 21], until: 500, velocity: up, from: 100, y: 45).later(by: 1000)
  let desktop = try play([thumb] + hand).desktop
  #expect(try #require(desktop.threeFingerTravel).y < -31)
  // Beside a thumb, only time keeps libinput from taking the lift of the real fingers for a tap.
  #expect(
    desktop.traces.prefix(5).allSatisfy { $0.liftedAt == desktop.traces[4].landedAt + .milliseconds(220) })
}

@Test func aFlickBesideAThumbReachesTheDesktopEvenIfItIsOverByThen() throws {
  let flick = [Finger].row(landing: [0, 0, 0, 0], until: 120, velocity: .heading(0, speed: 200), y: 45)
  let desktop = try play([Finger(0...2000, x: 60, y: 78)] + flick.later(by: 1001)).desktop
  #expect(try #require(desktop.threeFingerTravel).y < -22)
}

@Test func aLateFourthFingerBesideAThumbLiftsNothingInTimeForATap() throws {
  let hand = [Finger].row(landing: [0, 0, 0, 63], until: 500, velocity: up, y: 45).later(by: 1001)
  let desktop = try play([Finger(0...2000, x: 60, y: 78)] + hand).desktop
  #expect(desktop.threeFingerTravel != nil)
  #expect(desktop.traces[1...3].allSatisfy { $0.liftedAt ?? .zero >= ms(1221) })
}

@Test(arguments: devices) func aTapAClickAndAPinchKeepTheirFourFingers(hardware: Hardware) throws {
  let tap = [Finger].row(landing: [0, 7, 14, 21], until: 120, velocity: .heading(0, speed: 15))
  let rest = [Finger].row(landing: [0, 7, 14, 21], until: 900)
  for (hand, presses) in [(tap, []), (rest, [400.0...600]), (.ring(4, growth: -30), [])] {
    let presses = hardware.isScreen ? [] : presses
    let (plain, converting) = (
      try play(hand, on: hardware, "input.four_fingers_as_three = \"never\"", presses: presses).desktop,
      try play(hand, on: hardware, always, presses: presses).desktop
    )
    #expect(
      converting.traces.map(\.travel) == plain.traces.map(\.travel) && converting.buttons == plain.buttons)
    #expect(converting.faults == [] && converting.movingCounts.isSubset(of: [4]))
  }
}

@Test(arguments: [Hardware.pad, .twoSlotPad], [140.0, 350])
func aClickInASwipeComesWithFourFingers(hardware: Hardware, press: Double) throws {
  let desktop = try play(swipe, on: hardware, presses: [press...press + 100]).desktop
  let click = try #require(desktop.buttons.first)
  #expect(desktop.counts.last { $0.time <= click.time }?.fingers == 4 && desktop.faults == [])
  // The fingers land where they are, so the pressed pad drags the pointer no further than the hand then goes.
  #expect(try #require(desktop.traces.last).travel.length < (500 - press) * 0.08 + 1)
}

@Test(arguments: [
  ("", 0.0, true), ("", 90, false), (always, 90, true), ("input.four_fingers_as_three = \"never\"", 0, false),
  ("gesture.brightness.direction = \"horizontal\"", 0, false),
  ("gesture.brightness.direction = \"horizontal\"", 90, true),
  ("gesture.brightness.after_rest = 300", 0, false),
  ("gesture.brightness.fingers = 5", 0, false), ("gesture.brightness.only_in = [\"mpv\"]", 0, false),
  ("device.pad = { kind = \"touchpad\", four_fingers_as_three = \"never\" }", 0, false),
  (Settings.table("back", "swipe", fingers: 3, "direction = \"left\""), 90, true),
])
func autoAppliesOnlyWhereAGestureTakesTheSwipe(config: String, degrees: Double, isConverted: Bool) throws {
  let hand = [Finger].row(landing: [0, 0, 0, 0], until: 400, velocity: .heading(degrees), from: 100)
  #expect(try play(hand, config).desktop.movingCounts == [isConverted ? 3 : 4])
}

@Test func aPauseAndASemiMultitouchPadLeaveFourFingersAlone() throws {
  let paused = try play(swipe, always) {
    $0.engine.conditions.focusAndPause = .init(application: nil, isPaused: true, Settings())
  }
  #expect(paused.desktop.movingCounts == [4])
  #expect(try play(swipe, on: .semiMultitouchPad, always).desktop.movingCounts == [4])
}

@Test func aBoundGestureOfFourFingersWins() throws {
  let bound = Settings.table("close", "swipe", fingers: 4, "direction = \"up\"")
  let outcome = try play(swipe, bound)
  #expect(outcome.ended == ["close"] && outcome.desktop.isUntouched)
  let down = [Finger].row(landing: [0, 0, 0, 0], until: 400, velocity: .heading(180), y: 10)
  #expect(try play(down, bound).desktop.threeFingerTravel != nil)
}

@Test(arguments: [90, 180, 270]) func theThreeFingersGoTheHandsWayOnATurnedScreen(rotation: Int) throws {
  let velocity = Vector.heading(Double(rotation), speed: 50)
  let hand = [Finger].row(landing: [0, 0, 0, 0], until: 500, velocity: velocity, y: 40)
  let desktop = try play(hand, on: .screen, "input.rotation = \(rotation)").desktop
  #expect((try #require(desktop.threeFingerTravel) - velocity * 0.497).length < 0.5)
  #expect(desktop.traces.contains { $0.points[0].x == 1310 && $0.points[0].y == 800 })
}

@Test func aChangeOfFocusDoesNotEndTheSwipe() throws {
  let focus = { (replay: Replay) in replay.engine.conditions.focusAndPause.needsThreeFingers = [] }
  let outcome = try Outcome(swipe, at: (300, focus)) {
    $0.engine.conditions.focusAndPause.needsThreeFingers = [.touchpad]
  }
  #expect(try #require(outcome.desktop.threeFingerTravel).y < -31)
}

@Test func noRandomHandGainsATapAndFewerFingersAreUntouched() throws {
  var converted = 0
  for seed in 0..<300 {
    var random = Seeded(seed)
    let (hardware, hand) = (random.pick(devices), [Finger].random(&random))
    let (plain, converting) = (try Outcome(hand, on: hardware), try play(hand, on: hardware, always))
    #expect(converting.desktop.faults == [], "seed \(seed)")
    let real = Observer(hardware.events(hand), of: hardware.description)
    #expect(real.hasShortStillContact || converting.desktop.taps <= plain.desktop.taps, "seed \(seed)")
    if real.counts.allSatisfy({ $0.fingers < 3 }) {
      #expect(converting.forwarded == plain.forwarded, "seed \(seed)")
    }
    if converting.desktop.traces.count > plain.desktop.traces.count { converted += 1 }
  }
  #expect(converted > 5)
}
