import Config
import Gestures
import Multitouch
import TestSupport
import Testing

private let afterRest = "gesture.brightness.after_rest = 300\n"

/// Three fingers that set off at `start`, and go 24 mm.
private func hand(_ degrees: Double = 0, from start: Double) -> [Finger] {
  .row(landing: [0, 7, 14], until: start + 300, velocity: .heading(degrees), from: start)
}

@Test(arguments: Hardware.all, [20.0, 150, 280])
func aHandThatMovesSoonerGoesToTheDesktopWhole(hardware: Hardware, start: Double) throws {
  let outcome = try Outcome(hand(from: start), on: hardware, config: afterRest)
  let moved = outcome.desktop.traces.filter(\.hasMoved)
  #expect(outcome.claims == 0 && outcome.desktop.faults == [] && outcome.desktop.taps == 0)
  #expect(moved.count == min(hardware.slots, 3) && moved.allSatisfy { $0.travel.y < -23 })
  #expect(moved.allSatisfy { $0.firstMotion ?? .zero < ms(start + 45) })
}

@Test(arguments: Hardware.all, [330.0, 3000]) func aDragAfterARestIsHidden(hardware: Hardware, start: Double)
  throws
{
  let outcome = try Outcome(hand(from: start), on: hardware, config: afterRest)
  #expect(outcome.ended == ["brightness"] && outcome.desktop.isUntouched && outcome.levels.first == 500)
  #expect(abs(try outcome.level - Outcome(hand(from: 100), on: hardware).level) < 40)
}

@Test func aHandThatLandsOnTheMoveHasNoLandingDelayed() throws {
  let outcome = try Outcome(.row(landing: [0, 14, 42], until: 300, velocity: .heading(0)), config: afterRest)
  #expect(outcome.desktop.traces.map(\.landedAt) == [ms(0), ms(14), ms(42)])
}

@Test func theEndOfTheRestTellsTheLevelAndWritesNothing() throws {
  var writes = 0
  let creeping = [Finger].row(landing: [0, 7, 14], until: 1000, velocity: .heading(0, speed: 1))
  let outcome = try Outcome(creeping, config: afterRest) {
    $0.writeLevel = { _, _ in
      writes += 1
      return nil
    }
  }
  #expect(outcome.levels == [500] && writes == 0 && outcome.desktop.isUntouched)
}

@Test(arguments: [50, 300]) func aTapIsNeverARest(rest: Int) throws {
  let outcome = try Outcome(
    .row(landing: [0, 7, 14], until: 170), config: "gesture.brightness.after_rest = \(rest)")
  #expect(outcome.claims == 0 && outcome.desktop.taps == 3)
}

@Test(arguments: [Hardware.pad, .twoSlotPad], [0, 2.6])
func aClickAfterARestComesWithItsThreeFingers(hardware: Hardware, roll: Double) throws {
  let hand = [Finger].row(landing: [0, 7, 14], until: 1200).map { finger in
    Finger(finger.down) { finger.path($0) + .heading(180, speed: roll * min(max($0 - 800, 0) / 80, 1)) }
  }
  let outcome = Outcome(
    hardware.events(hand, presses: [900...1000]), on: hardware.description,
    settings: try Settings(toml: afterRest))
  let click = try #require(outcome.desktop.buttons.first)
  #expect(outcome.desktop.counts.last { $0.time <= click.time }?.fingers == 3)
  #expect(outcome.desktop.buttons.count == 2 && outcome.level == 500 && outcome.desktop.faults == [])
}

@Test(arguments: [Hardware.pad, .twoSlotPad, .screen])
func aSidewaysSwipeAfterARestIsHandedBack(hardware: Hardware) throws {
  let outcome = try Outcome(hand(90, from: 900), on: hardware, config: afterRest)
  let moved = outcome.desktop.traces.filter(\.hasMoved)
  #expect(moved.count == min(hardware.slots, 3) && moved.allSatisfy { $0.travel.x > 23 })
  #expect(outcome.level == 500 && outcome.desktop.taps == 0 && outcome.desktop.faults == [])
}

@Test(arguments: [1, 2]) func fingersThatStayAfterARestCanPointOrScroll(staying: Int) throws {
  let fingers = hand(from: 700).enumerated().map {
    $0 < staying ? $1 : Finger($1.down.lowerBound...600, path: $1.path)
  }
  let outcome = try Outcome(fingers, config: afterRest)
  let moved = outcome.desktop.traces.filter(\.hasMoved)
  #expect(moved.count == staying && moved.allSatisfy { $0.travel.y < -23 })
  #expect(outcome.level == 500 && outcome.desktop.taps == 0 && outcome.desktop.faults == [])
}

@Test func aFlickAfterARestLandsAsFourOnAPadWithTwoSlots() throws {
  let flick = [Finger].row(landing: [0, 7, 14], until: 720, velocity: .heading(90), from: 600)
  let outcome = try Outcome(flick, on: .twoSlotPad, config: afterRest)
  #expect(outcome.desktop.counts.filter { $0.time > ms(600) }.prefix(2).map(\.fingers) == [4, 3])
}

@Test func twoFingersThatScrollBesideAThirdAfterARestAreHandedBack() throws {
  let scroll = Array(hand(from: 500).prefix(2)) + [Finger(14...800, x: 74, y: 55)]
  let outcome = try Outcome(scroll, config: afterRest)
  #expect(outcome.level == 500 && outcome.desktop.traces.count(where: \.hasMoved) == 2)
}

@Test func aSwipeOfTheSameFingersMayBeBoundBesideIt() throws {
  let config = afterRest + Settings.table("swipe", "swipe", fingers: 3, "direction = \"up\"")
  #expect(try Outcome(hand(from: 50), config: config).ended == ["swipe"])
  #expect(try Outcome(hand(from: 400), config: config).ended == ["brightness"])
}

@Test func aScreenHoldsItsFingersThroughALongRest() throws {
  let outcome = try Outcome(hand(from: 4100), on: .screen, config: "gesture.brightness.after_rest = 4000")
  #expect(outcome.level > 500 && outcome.desktop.traces.isEmpty)
}

@Test func aTremblingRestDoesNotFillTheGate() throws {
  let trembling = hand(from: 5100).map { finger in
    Finger(finger.down) { finger.path($0) + Vector(x: 0.6, y: 0) * (Int($0 / 7).isMultiple(of: 2) ? 1 : 0) }
  }
  let outcome = try Outcome(trembling, on: .twoSlotPad, config: "gesture.brightness.after_rest = 5000")
  #expect(outcome.level > 500 && outcome.desktop.isUntouched)
}

@Test func aDevicesTableMayHaveItsOwnRest() throws {
  let config = "device.pad = { kind = \"touchpad\", gesture.brightness.after_rest = 300 }"
  #expect(try Outcome(hand(from: 50), config: config).claims == 0)
  #expect(try Outcome(hand(from: 50), on: .screen, config: config).claims == 1)
}

@Test func noRandomHandGainsATapFromARest() throws {
  let settings = try Settings(toml: afterRest)
  var claims = 0
  for seed in 0..<300 {
    var random = Seeded(seed)
    let events = Hardware.pad.events(.random(&random))
    guard !Observer(events, of: Hardware.pad.description).hasShortStillContact else { continue }
    let outcome = Outcome(events, on: Hardware.pad.description, settings: settings)
    #expect(outcome.desktop.taps == 0 && outcome.desktop.faults == [], "seed \(seed)")
    claims += outcome.claims
  }
  #expect(claims > 3)
}
