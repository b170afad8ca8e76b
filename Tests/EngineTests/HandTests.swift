import Config
import Gestures
import Multitouch
import TestSupport
import Testing

private let up = Vector.heading(0, speed: 50)
/// Lands within 28 ms, sets off at 150 ms and goes 15 mm.
private let drag = [Finger].row(landing: [0, 14, 28], until: 450, velocity: up, from: 150)
private let slider = "[gesture.s]\ntype = \"edge\"\nedge = \"right\"\nfingers = 1\naction = \"brightness\""

extension Outcome {
  fileprivate var reasons: [String] { self["contact"].map { "\($0["change"]): \($0["reason"])" } }

  /// Whether it is one drag, which ends within 3% of the range of where `other` does.
  fileprivate func dims(like other: [Finger], on hardware: Hardware = .pad) throws -> Bool {
    try claims == 1 && abs(level - Outcome(other, on: hardware).level) <= 30 && level != 500
  }
}

@Test(arguments: [Hardware.pad, .screen], [35.0, 147, 175, 301])
func aFingerKeepsItsIdentityOverADropout(hardware: Hardware, moment: Double) throws {
  for lost in drag.indices {
    let outcome = try Outcome(drag.losing(lost, during: moment...moment + 14), on: hardware)
    #expect(try outcome.dims(like: drag, on: hardware) && outcome.desktop.isUntouched)
    #expect(outcome.reasons == ["rejoined: the device had lost it for a moment"])
  }
}

@Test func aDropoutInASidewaysSwipeIsTheDesktopsToJudge() throws {
  let swipe = [Finger].row(landing: [0, 0, 0], until: 300, velocity: .heading(90), from: 70)
  let outcome = try Outcome(swipe.losing(1, during: 35...42))
  #expect(outcome.claims == 0 && outcome.desktop.traces.count == 4 && outcome.desktop.faults == [])
}

@Test func aTapOfThreeFingersStillReachesTheDesktop() throws {
  for hardware in [Hardware.pad, .twoSlotPad] {
    let tap = zip([0.0, 14, 28], [98.0, 84, 112]).enumerated().map {
      Finger($1.0...$1.1, x: 40 + 17 * Double($0), y: 40)
    }
    let desktop = try Outcome(tap, on: hardware).desktop
    #expect(
      desktop.counts.map(\.fingers).max() == 3 && desktop.counts.last?.time ?? .zero <= ms(112 + 40)
        && desktop.taps > 0)
  }
}

@Test(arguments: [70.0, 252]) func twoFingersMayShareAContact(moment: Double) throws {
  let (merged, plain) = (moment...moment + 105, drag[0].path)
  var hand = drag.losing(1, during: merged)
  hand[0].path = { plain($0) + Vector(x: $0 >= merged.lowerBound && $0 < merged.upperBound ? 8.5 : 0, y: 0) }
  let outcome = try Outcome(hand)
  #expect(try outcome.dims(like: drag) && outcome.desktop.isUntouched)
}

@Test(arguments: [70.0, 301], [-25.0, 12]) func aJumpIsDiscarded(moment: Double, leap: Double) throws {
  var hand = drag
  hand[2].path = { [plain = drag[2].path] in plain($0) + Vector(x: 0, y: $0 >= moment ? leap : 0) }
  let outcome = try Outcome(hand)
  #expect(try outcome.dims(like: drag) && outcome.desktop.isUntouched)
  #expect(outcome.reasons == ["held in place: it jumped further than a finger can move"])
}

@Test func aHandComesBackFromBeyondTheEdge() throws {
  func hand(top: Double) -> [Finger] {
    [12.0, 0, 12].enumerated().map { index, drop in
      Finger(0...1000) { Vector(x: 40 + 17 * Double(index), y: top + drop + abs($0 - 400) * 0.06) }
    }
  }
  let outcome = try Outcome(hand(top: -10).losing(1, during: 233...567))
  #expect(try outcome.dims(like: hand(top: 5)) && outcome.desktop.isUntouched)
}

@Test(arguments: [150.0, 400, 2000], [70.0, 40]) func fingersMayLandOneByOne(gap: Double, y: Double) throws {
  let start = 2 * gap + 200
  let outcome = try Outcome(
    .row(landing: [0, gap, 2 * gap], until: start + 300, velocity: up, from: start, y: y))
  #expect(outcome.claims == 1 && outcome.level > 750 && outcome.desktop.isUntouched)
}

@Test func fingersMayRestForAsLongAsTheyLike() throws {
  let outcome = try Outcome(.row(landing: [0, 0, 0], until: 30300, velocity: up, from: 30000))
  #expect(outcome.claims == 1 && outcome.desktop.isUntouched)
}

@Test func aPointingFingerMayBecomePartOfADrag() throws {
  let pointer = Finger(0...900) {
    Vector(x: 20 + min($0, 400) * 0.05, y: 55) + up * (max($0 - 600, 0) / 1000)
  }
  let outcome = try Outcome(
    [pointer] + .row(landing: [500, 510], until: 900, velocity: up, from: 600, x: 57))
  #expect(outcome.claims == 1 && outcome.level > 750)
  #expect(outcome.desktop.traces.map(\.travel.x) == [20, 0, 0])
  #expect(outcome.desktop.traces.allSatisfy { abs($0.travel.y) < 1 })
}

@Test(arguments: [0, 1, 2], [6.0, 9, 20]) func aStragglerIsNotYetNever(straggler: Int, lag: Double) throws {
  var hand = [Finger].row(landing: [0, 0, 0], until: 900, velocity: up)
  hand[straggler] = Finger(0...900, x: 40 + 17 * Double(straggler), y: 55, velocity: up, from: lag * 20)
  let outcome = try Outcome(hand)
  #expect(outcome.claims == 1 && outcome.level > 600)
  #expect(outcome.desktop.isUntouched == (lag < 12))
}

@Test(arguments: [-2.0, 2.5]) func aDragMayStartSideways(slip: Double) throws {
  let hand = drag.map { finger in
    Finger(finger.down) { finger.path($0) + Vector(x: slip * min(max($0 - 100, 0) / 50, 1), y: 0) }
  }
  let outcome = try Outcome(hand)
  #expect(outcome.claims == 1 && outcome.level > 750 && outcome.desktop.isUntouched)
}

@Test(arguments: [49.0, 252]) func aFourthFingerMayBrushThePad(moment: Double) throws {
  let brush = Finger(moment...moment + 42) { [ring = drag[2].path] in ring($0) + Vector(x: 18, y: 8) }
  let outcome = try Outcome(drag + [brush])
  #expect(try outcome.dims(like: drag) && outcome.desktop.isUntouched)
}

@Test(arguments: [(55.0, 78.0), (3, 8), (120, 40), (25, 62)])
func aRestingContactIsNoFingerButStaysTheDesktops(x: Double, y: Double) throws {
  let outcome = try Outcome([Finger(0...2002, x: x, y: y)] + drag.later(by: 700))
  #expect(try outcome.dims(like: drag) && outcome.desktop.isUntouched)
  #expect(outcome.reasons.count == 1 && outcome.reasons.allSatisfy { $0.hasPrefix("set aside") })
  let thumb = try #require(outcome.desktop.traces.first)
  #expect(thumb.liftedAt == ms(2002) && !thumb.isPalm)
}

@Test(arguments: [
  ("tap", [Finger].row(landing: [0, 0, 0], until: 70, y: 30)), ("pinch", .ring(growth: -30)),
  ("left", .row(landing: [0, 0], until: 300, velocity: .heading(270), y: 30)),
])
func everyKindOfGestureWorksBesideAThumb(name: String, fingers: [Finger]) throws {
  let outcome = try Outcome(
    [Finger(0...2000, x: 60, y: 77)] + fingers.later(by: 700), config: Settings.everyGesture)
  #expect(outcome.ended == [name] && outcome.desktop.isUntouched)
}

@Test func aScreensGhostIsNoFinger() throws {
  let outcome = try Outcome([Finger(0...4000, x: 60, y: 35)] + drag.later(by: 2100), on: .screen)
  #expect(try outcome.dims(like: drag, on: .screen) && outcome.desktop.traces.count == 1)
}

@Test func aScrollBesideAThumbIsNoLaterThanAnyOther() throws {
  let scroll = [Finger].row(landing: [700, 707], until: 1100, velocity: up, from: 700)
  let (alone, beside) = (try Outcome(scroll), try Outcome([Finger(0...2000, x: 50, y: 76)] + scroll))
  #expect(
    beside.claims == 0
      && beside.desktop.traces.suffix(2).map(\.firstMotion) == alone.desktop.traces.map(\.firstMotion))
}

@Test(arguments: [(8.0, 1), (40, 0)]) func aPalmIsKnownByItsSize(size: Double, claims: Int) throws {
  var hand = drag
  hand[2].size = size
  #expect(try Outcome(hand).claims == claims)
  var four = drag + [Finger(0...450, x: 100, y: 60, velocity: up, from: 150)]
  four[3].size = size
  #expect(try Outcome(four).claims == 1 - claims)
}

@Test func contactsOutOfReachDoNotHoldPointingBack() throws {
  let pointer = Finger(119...1500, x: 90, y: 30, velocity: .heading(0, speed: 6), from: 119)
  let outcome = try Outcome([Finger(0...1500, x: 15, y: 55), Finger(63...1500, x: 30, y: 60), pointer])
  // libinput ignores the first 1.5 mm, which take 250 ms.
  #expect(try #require(outcome.desktop.traces.last?.firstMotion) < ms(119 + 250))
}

@Test(arguments: [(0.5, 0), (2, 1)]) func creepStartsNothingButFineAdjustmentDoes(speed: Double, claims: Int)
  throws
{
  #expect(
    try Outcome(.row(landing: [0, 0, 0], until: 8000, velocity: .heading(180, speed: speed))).claims == claims
  )
}

@Test(arguments: [-2.0, -1, 1, 2]) func liftingLeavesTheLevelAlone(roll: Double) throws {
  func hand(rolling roll: Double) -> [Finger] {
    drag.enumerated().map { index, finger in
      let lift = 700 + 28 * Double(index)
      return Finger(finger.down.lowerBound...lift) {
        finger.path(min($0, 450)) + Vector(x: 0, y: roll * max($0 - lift + 49, 0) / 49)
      }
    }
  }
  #expect(try Outcome(hand(rolling: roll)).levels == Outcome(hand(rolling: 0)).levels)
}

@Test func aSmallMovementAfterAStopCountsIfTheFingersStay() throws {
  let nudged = drag.map { finger in
    Finger(finger.down.lowerBound...1200) { finger.path(min($0, 450)) + Vector(x: 0, y: $0 > 700 ? -1 : 0) }
  }
  #expect(try (20...60).contains(Outcome(nudged).level - Outcome(drag).level))
}

@Test func aPalmStartsNoSliderButAFingerOnTheRimDoes() throws {
  let shifting = Finger(0...600) { Vector(x: 129.8, y: 40 - 7 + abs($0 - 200) * 0.035) }
  let rolling = Finger(0...300, x: 128, y: 40, velocity: .heading(330, speed: 20))
  for palm in [shifting, rolling] { #expect(try Outcome([palm], config: slider).claims == 0) }
  for x in [129.8, 126] {
    #expect(try Outcome([Finger(0...400, x: x, y: 60, velocity: up)], config: slider).level > 700)
  }
}

@Test func aContactThatFlickersTwiceIsNotKeptFromTheDesktop() throws {
  let resting = [Finger].row(landing: [0, 0, 0], until: 500)
  #expect(
    try Outcome(resting.losing(2, during: 35...49).losing(3, during: 84...98)).desktop.traces.count >= 5)
}

@Test func theFragmentsOfASlidingPalmMakeNoGesture() throws {
  var palm = Finger(0...1500, x: 20, y: 60, velocity: .heading(90, speed: 40))
  palm.size = 40
  let specks = [Finger(0...200, x: 10, y: 10), Finger(0...200, x: 30, y: 10)]
  #expect(
    try Outcome([palm] + specks + .ring(growth: -30, from: 500, until: 900), config: Settings.everyGesture)
      .claims == 0)
}

@Test func theFirstFingerMayDropOutBeforeTheOthersLand() throws {
  let outcome = try Outcome(
    [Finger].row(landing: [0, 28, 35], until: 450, velocity: up, from: 150).losing(0, during: 14...21))
  #expect(try outcome.dims(like: drag) && outcome.desktop.isUntouched)
}

@Test func aDragOutlivesTwoFingersThatDropOutTogether() throws {
  let outcome = try Outcome(drag.losing(0, during: 252...266).losing(1, during: 252...266))
  #expect(try outcome.dims(like: drag) && outcome.desktop.isUntouched)
}

@Test func aThumbThatAScrollDragsAlongIsStillAThumb() throws {
  let thumb = Finger(0...1200, x: 50, y: 77, velocity: up * 0.7, from: 650)
  #expect(
    try Outcome([thumb] + .row(landing: [600, 600], until: 1200, velocity: up, from: 650, y: 51)).claims == 0)
}

@Test(arguments: [(76.0, 119.0), (58, 0)]) func aRestingNeighbourHoldsAScrollOnlyBriefly(
  y: Double, gap: Double
) throws {
  let scroll = [Finger].row(landing: [700, 700 + gap], until: 1500, velocity: up, from: 900, y: 60)
  let outcome = try Outcome([Finger(0...1500, x: 23, y: y)] + scroll)
  // 3 mm.
  #expect(try outcome.claims == 0 && #require(outcome.desktop.traces.last?.firstMotion) <= ms(960))
}
