import CEventCodes
import Config
import Gestures
import Multitouch
import TestSupport
import Testing

private let up = Vector.heading(0)

/// The fingers land one after another within 35 ms, already on the move.
private func briskly(_ fingers: [Finger]) -> [Finger] {
  fingers.enumerated().map { Finger([0, 21, 28, 35, 35][$0]...$1.down.upperBound, path: $1.path) }
}

@Test(arguments: [2, 3, 4], [Hardware.pad, .twoSlotPad, .screen])
func aSwipeMayLandOnTheMove(fingers: Int, hardware: Hardware) throws {
  let hand = [Finger].row(
    landing: Array(repeating: 0, count: fingers), until: 400, velocity: .heading(270), x: 50)
  let config = Settings.table("back", "swipe", fingers: fingers, "direction = \"left\"")
  let outcome = try Outcome(briskly(hand), on: hardware, config: config)
  #expect(outcome.ended == ["back"] && outcome["action"].count == 1 && outcome.desktop.taps == 0)
}

@Test(arguments: [2, 3, 4], [Hardware.pad, .screen])
func everyOtherTypeMayLandOnTheMove(fingers: Int, hardware: Hardware) throws {
  func slipping(until end: Double) -> [Finger] {
    [Finger].row(landing: Array(repeating: 0, count: fingers), until: end, velocity: .heading(90)).map {
      finger in
      Finger(finger.down) { finger.path(min($0, 21)) }
    }
  }
  let hands = [
    "pinch": [Finger].ring(fingers, growth: 60, until: 250), "rotate": .ring(fingers, turn: 180),
    "tap": slipping(until: 140), "long-press": slipping(until: 800),
  ]
  for (type, hand) in hands {
    let outcome = try Outcome(
      briskly(hand), on: hardware, config: Settings.table(type, type, fingers: fingers))
    #expect(outcome.ended == [type])
  }
}

/// A thumb at the bottom edge that goes 3 mm, and fingers that spread 28 mm away from it.
private func spread(_ fingers: Int, thumbLead: Double = 0) -> [Finger] {
  let others = (1..<fingers).map { index in
    let angle = 24 * (Double(index) - Double(fingers) / 2)
    return Finger(0...400) { Vector(x: 65, y: 74) + .heading(angle, speed: 32 + 0.07 * $0) }
  }
  return [Finger(0...400 + thumbLead, x: 65, y: 74, velocity: up * -0.09, from: thumbLead)]
    + others.later(by: thumbLead)
}

@Test(arguments: [3, 4, 5]) func aPinchMayHaveAStillThumb(fingers: Int) throws {
  let config = Settings.table("desktop", "pinch", fingers: fingers, "direction = \"out\"")
  let outcome = try Outcome(spread(fingers), config: config)
  #expect(outcome.ended == ["desktop"] && outcome["action"].count == 1 && outcome.level == 500)
}

@Test func aThumbThatWasThereFirstIsNoPartOfAPinch() throws {
  let config = Settings.table("desktop", "pinch", fingers: 4)
  #expect(try Outcome(spread(4, thumbLead: 700), config: config).ended == ["brightness"])
  #expect(try Outcome(spread(4)).ended == ["brightness"])
}

@Test(arguments: [(2.2, true), (4.5, true), (9, false)]) func aClickAfterARollIsTheDesktops(
  roll: Double, isClick: Bool
) {
  let hand = [Finger].row(landing: [0, 0, 0], until: 900, velocity: up * -0.8, from: 105).map { finger in
    // The hand goes on to pan a drawing while it holds the pad down.
    Finger(finger.down) { finger.path(min($0, 105 + roll / 0.064) + max($0 - 500, 0)) }
  }
  let outcome = Outcome(Hardware.pad.events(hand, presses: [266...850]), on: Hardware.pad.description)
  #expect(outcome.desktop.buttons.count == (isClick ? 2 : 0) && (outcome.level == 500) == isClick)
  #expect(!isClick || outcome.desktop.counts.last { $0.time == ms(266) }?.fingers == 3)
}

@Test(arguments: [(2.0, 0), (6, 1)]) func aFarSmallerContactOnlyHovers(size: Double, claims: Int) throws {
  var hand = [Finger].row(landing: [0, 7, 14, 14], until: 400, velocity: up)
  for index in hand.indices { hand[index].size = index < 3 ? 12 : size }
  #expect(try Outcome(Array(hand.dropFirst())).claims == claims)
  #expect(try Outcome(hand).claims == 1 - claims)
}

@Test func aHandThatHoversBackUndoesNothing() throws {
  let stroke = [Finger].row(landing: [0, 0, 0], until: 600).map { finger in
    Finger(finger.down) { finger.path($0) + up * ((250 - abs($0 - 250)) / 1000) }
  }
  var events = Hardware.pad.events(stroke)
  let turn = try #require(events.firstIndex { $0.time >= ms(252) })
  let hover = [Int32(1), 2, 0].flatMap { slot in
    [(ABS_MT_SLOT, slot), (ABS_MT_TOUCH_MAJOR, 20)].map {
      InputEvent(at: ms(252), EV_ABS, $0, $1)
    }
  }
  events.insert(contentsOf: hover, at: turn)
  #expect(Outcome(events, on: Hardware.pad.description).level > 750)
}

@Test(arguments: [(Hardware.pad, 88.0, 0), (.pad, 60, 0), (.pad, 35, 1), (.screen, 88, 1)])
func contactsOfTwoHandsMakeNoGestureOnAPad(hardware: Hardware, gap: Double, claims: Int) throws {
  let scroll = [Finger].row(landing: [0, 0], until: 400, velocity: up, x: 95)
  let palm = Finger(0...400) { Vector(x: 95 - gap, y: 55) + up * (min($0, 150) / 1000) }
  #expect(try Outcome(scroll + [palm], on: hardware).claims == claims)
}

@Test(arguments: ["tap", "long-press", "pinch"]) func twoHandsMakeNoOtherGestureOnAPad(type: String) throws {
  let hand = [(10.0, 90.0), (120, 270)].map { x, way in
    Finger(
      0...(type == "tap" ? 100 : 700), x: x, y: 40, velocity: .heading(way, speed: type == "pinch" ? 40 : 0))
  }
  #expect(try Outcome(hand, config: Settings.table("own", type, fingers: 2)).claims == 0)
}

@Test(arguments: [(50.0, 1), (400, 0)]) func aContactThatLingersOnTheRimMakesNoPinch(
  rest: Double, claims: Int
) throws {
  let hand = [(0.5, 90.0), (45, 270)].map {
    Finger(0...rest + 300, x: $0, y: 40, velocity: .heading($1, speed: 40), from: rest)
  }
  #expect(try Outcome(hand, config: Settings.table("own", "pinch", fingers: 2)).claims == claims)
}
