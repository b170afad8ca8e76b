import Config
import Gestures
import Multitouch
import TestSupport
import Testing

private let up = Vector.heading(0)
private let slider = "[gesture.s]\ntype = \"edge\"\nedge = \"right\"\nfingers = 1\naction = \"brightness\""

/// Goes 12 mm up in 150 ms, and then rests.
private func restingDrag(until end: Double) -> [Finger] {
  [Finger].row(landing: [0, 0, 0], until: end, velocity: up, x: 20).map { finger in
    Finger(finger.down) { finger.path(min($0, 150)) }
  }
}

@Test(arguments: [63.0, 105, 154, 252], [Hardware.pad, .screen])
func aLateFourthFingerHandsTheDragBack(landing: Double, hardware: Hardware) throws {
  let outcome = try Outcome(.row(landing: [0, 0, 0, landing], until: 600, velocity: up, y: 70), on: hardware)
  let swipe = outcome.desktop.traces.suffix(4)
  #expect(outcome.level == 500 && outcome.desktop.faults == [] && outcome.desktop.taps == 0)
  #expect(swipe.count == 4 && swipe.allSatisfy { !$0.isPalm && $0.travel.y < -20 && $0.liftedAt == ms(602) })
}

@Test func aFourthFingerLateInADragChangesNothing() throws {
  let outcome = try Outcome(.row(landing: [0, 0, 0, 400], until: 700, velocity: up, y: 70))
  #expect(outcome.ended == ["brightness"] && outcome.desktop.isUntouched)
}

@Test func aHandedBackTouchMayGoToAnotherGesture() throws {
  let outcome = try Outcome(
    .row(landing: [0, 0, 0, 105], until: 600, velocity: up, y: 70),
    config: "[gesture.volume]\ntype = \"drag\"\nfingers = 4\naction = \"volume\"")
  #expect(outcome.ended == ["volume"] && outcome.level == 500 && outcome.desktop.isUntouched)
}

@Test func handingBackWindsKeysBack() throws {
  let presses = try Outcome(
    .row(landing: [0, 0, 0, 154], until: 600, velocity: up, y: 70),
    config: "gesture.brightness.action = \"volume\""
  )["action"].map { $0["keys"] }
  #expect(
    !presses.isEmpty && presses.count { $0 == "KEY_VOLUMEUP" } == presses.count { $0 == "KEY_VOLUMEDOWN" })
}

@Test(arguments: [
  (#"reverse_keys = "b""#, 1...1, true), ("reverse_keys = \"b\"\nrepeat = 1", 17...30, true),
  ("", 1...1, false),
])
func handingBackReversesEveryPressThatHasAReverse(more: String, presses: ClosedRange<Int>, isUndone: Bool)
  throws
{
  let keys = try Outcome(
    .row(landing: [0, 0, 0, 252], until: 600, velocity: .heading(0, speed: 90), y: 75),
    config: "[gesture.brightness]\naction = \"keys\"\nkeys = \"a\"\n" + more
  )["action"].map { $0["keys"] }
  let forwards = keys.count { $0 == "KEY_A" }
  #expect(presses.contains(forwards) && keys.count { $0 == "KEY_B" } == (isUndone ? forwards : 0))
}

@Test(arguments: [105.0, 154, 252], ["", "on = 80", "off = 70\non = 90"])
func handingBackUndoesAToggle(fourth: Double, sides: String) throws {
  let outcome = try Outcome(
    .row(landing: [0, 0, 0, fourth], until: 600, velocity: up, y: 70),
    config: "[gesture.brightness]\naction = \"toggle\"\n" + sides)
  #expect(outcome.levels.contains { $0 != 500 } && outcome.level == 500)
}

@Test func aToggleThatIsHandedBackLetsAnEarlierFadeFinish() throws {
  let outcome = try Outcome(
    [Finger(0...40, x: 60, y: 40)]
      + .row(landing: [100, 100, 100, 205], until: 700, velocity: up, from: 100, y: 70),
    config: "gesture.brightness.action = \"toggle\"\n"
      + "gesture.tap = { type = \"tap\", fingers = 1, action = \"toggle\" }")
  #expect(outcome.claims == 2 && outcome.level == 10)
}

@Test(arguments: [(4.0, true), (7, true), (14, false)]) func aSwipeThatBeganWithAHookIsHandedBack(
  hook: Double, isSwipe: Bool
) throws {
  let hand = (0..<3).map { index in
    Finger(0...700) {
      let distance = max($0 - 50, 0) * 0.08
      return Vector(x: 60 + 17 * Double(index) - max(distance - hook, 0), y: 55 - min(distance, hook))
    }
  }
  let outcome = try Outcome(hand)
  #expect((outcome.level == 500) == isSwipe && outcome.desktop.taps == 0)
  #expect(
    isSwipe ? outcome.desktop.traces.suffix(3).allSatisfy { $0.travel.x < -35 } : outcome.desktop.isUntouched)
}

@Test func aDragsLastFingerStaysHiddenThoughNoSlotHasItForAFrame() throws {
  var hardware = Hardware.twoSlotPad
  hardware.restsFreedSlots = true
  var fingers = [Finger].row(landing: [0, 7, 14], until: 400, velocity: .heading(0))
  fingers[2] = Finger(14...420, path: fingers[2].path)
  let outcome = try Outcome(fingers, on: hardware)
  #expect(outcome.ended == ["brightness"] && outcome.desktop.taps == 0 && outcome.desktop.faults.isEmpty)
  // The desktop sees the two contacts that landed before the drag began, and no other.
  #expect(outcome.desktop.traces.count == 2)
}

@Test(arguments: [Hardware.pad, .twoSlotPad]) func aFingerThatOverlapsADragsEndPoints(hardware: Hardware)
  throws
{
  let pointer = Finger(350...900, x: 100, y: 20, velocity: .heading(240, speed: 50), from: 420)
  let outcome = try Outcome(.row(landing: [0, 0, 0], until: 400, velocity: up) + [pointer], on: hardware)
  #expect(outcome.desktop.traces.filter(\.hasMoved).map { $0.travel.length.rounded() } == [24])
  #expect(outcome.ended == ["brightness"] && outcome.desktop.taps == 0)
}

@Test func aFingerBesideARestingHandPointsTapsAndClicks() throws {
  let others = [
    Finger(700...1001, x: 90, y: 30, velocity: .heading(90, speed: 50), from: 700),
    Finger(1400...1470, x: 95, y: 30),
    Finger(2100...2500, x: 95, y: 70),
  ]
  let outcome = Outcome(
    Hardware.pad.events(restingDrag(until: 3000) + others, presses: [2200...2300]),
    on: Hardware.pad.description)
  #expect(outcome.desktop.traces.dropFirst(3).map(\.landedAt) == [ms(700), ms(1400), ms(2100)])
  #expect(outcome.desktop.traces.map(\.hasMoved) == [false, false, false, true, false, false])
  #expect(outcome.desktop.taps == 1 && outcome.desktop.buttons.count == 2)
  #expect(try outcome.levels == Outcome(restingDrag(until: 3000)).levels)
}

@Test func aLittleFingerThatSlipsOntoThePadDoesNotClick() throws {
  let outcome = try Outcome(restingDrag(until: 1000) + [Finger(700...760, x: 72, y: 50)])
  #expect(outcome.desktop.isUntouched)
}

@Test func fingersThatPauseGoOnWithTheirDrag() throws {
  let paused = [Finger].row(landing: [0, 0, 0], until: 2100, velocity: up).map { finger in
    Finger(finger.down) { finger.path(min($0, 100) + max($0 - 2000, 0)) }
  }
  let outcome = try Outcome(paused + [Finger(700...1000, x: 110, y: 30, velocity: .heading(180), from: 700)])
  let unbroken = try Outcome(.row(landing: [0, 0, 0], until: 200, velocity: up))
  #expect(outcome.claims == 1 && abs(outcome.level - unbroken.level) < 30)
}

@Test func aSliderDoesNotPassToAnotherFinger() throws {
  let own = Finger(0...400, x: 127, y: 60, velocity: .heading(0, speed: 30))
  let other = Finger(360...1000, x: 60, y: 20, velocity: .heading(160, speed: 60), from: 420)
  let outcome = try Outcome([own, other], config: slider)
  #expect(try outcome.levels == Outcome([own], config: slider).levels)
  #expect(outcome.desktop.traces.last?.hasMoved == true)
}

/// It sets off at 410 ms, and its last frame is the one before its lift.
@Test(arguments: [406.0, 420, 434, 441, 448, 455, 462]) func aFingerThatOutstaysASliderDoesNotClick(
  lift: Double
) throws {
  let own = Finger(0...400, x: 127, y: 60, velocity: .heading(0, speed: 30))
  let other = Finger(360...lift, x: 60, y: 20, velocity: .heading(90, speed: 100), from: 410)
  let desktop = try Outcome([own, other], config: "gesture.brightness.enabled = false\n" + slider).desktop
  #expect(desktop.taps == 0)
  // It is shown only once it has gone 2.6 mm.
  #expect(desktop.traces.count == (lift > 441 ? 2 : 1))
}

@Test func noRandomHandMakesATapThatItDidNotMake() {
  var claims = 0
  for seed in 0..<400 {
    var random = Seeded(seed)
    let events = Hardware.pad.events(.random(&random))
    let outcome = Outcome(events, on: Hardware.pad.description)
    guard !Observer(events, of: Hardware.pad.description).hasShortStillContact else { continue }
    #expect(outcome.desktop.taps == 0, "seed \(seed)")
    claims += outcome.claims
  }
  #expect(claims > 30)
}

/// The first `staying` fingers of a drag rest on, and set off again at 1200 ms.
private func leftovers(_ staying: Int, then velocity: Vector) -> [Finger] {
  restingDrag(until: 300).enumerated().map { index, finger in
    index < staying ? Finger(0...1500) { finger.path($0) + velocity * (max($0 - 1200, 0) / 1000) } : finger
  }
}

@Test(arguments: [1, 2]) func fingersThatOutstayADragMayPointOrScroll(staying: Int) throws {
  let outcome = try Outcome(leftovers(staying, then: .heading(90)))
  #expect(
    outcome.desktop.traces.dropFirst(3).map { $0.travel.x.rounded() } == Array(repeating: 24, count: staying))
  #expect(try outcome.level == Outcome(restingDrag(until: 300)).level && outcome.desktop.taps == 0)
}

@Test(arguments: [1, 2]) func aHandThatIsWholeAgainDragsAgain(staying: Int) throws {
  let returning = [Finger].row(
    landing: [1000, 1000, 1000], until: 1500, velocity: .heading(180), from: 1200, x: 20, y: 43)
  let outcome = try Outcome(leftovers(staying, then: .heading(180)) + returning.dropFirst(staying))
  #expect(outcome.claims == 2 && outcome.level < 500 && outcome.desktop.isUntouched)
}
