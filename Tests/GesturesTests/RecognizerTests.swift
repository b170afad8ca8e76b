import Gestures
import TestSupport
import Testing

/// The events of a lone recognizer, and its reason if it failed.
private func run<R: Recognizer>(_ recognizer: R, _ fingers: [Finger]) throws -> (
  events: [GestureEvent<R.Value>], reason: String?
) {
  let gesture = Gesture("g", recognizer)
  var (events, reason): ([GestureEvent<R.Value>], String?) = ([], nil)
  gesture.events.sink { events.append($0) }
  gesture.failures.sink { reason = $0.description }
  try Arbiter(on: surface, gestures: [gesture]).play(fingers.frames)
  return (events, reason)
}

@Test(arguments: 1...5) func aDragMeasuresFromItsBegin(fingers: Int) throws {
  let hand = [Finger].row(
    landing: Array(repeating: 0, count: fingers), until: 500, velocity: .heading(0), from: 100)
  let events = try run(DragRecognizer(fingers: fingers, along: .vertical), hand).events
  #expect(events.first?.translation == .zero)
  let last = try #require(events.last)
  #expect(last.phase == .ended)
  #expect(abs(last.translation.y + 29.7) < 0.6)
  #expect(abs(last.velocity.y + 80) < 1)
}

@Test func aDragSaysHowFarOffItWas() throws {
  let hand = [Finger].row(landing: [0, 0, 0], until: 400, velocity: .heading(52))
  #expect(try run(DragRecognizer(fingers: 3, along: .vertical), hand).reason == "52 degrees from vertical")
}

@Test(arguments: [false, true]) func aFingerMayJoinAMovingDragOnlyIfAccepted(accepts: Bool) throws {
  let hand = [Finger].row(landing: [0, 0, 300], until: 600, velocity: .heading(0))
  let (events, reason) = try run(DragRecognizer(fingers: 3, acceptsLateFinger: accepts), hand)
  #expect(events.map(\.phase).filter { $0 != .changed } == (accepts ? [.began, .ended] : []))
  #expect(reason == (accepts ? nil : FailureReason.tooFewFingers.description))
  // The drag begins only after the third finger has landed and kept up with the others for 80 ms.
  #expect(events.allSatisfy { $0.time >= ms(380) })
}

@Test func aLateFingerMustLandBesideTheOthersAndMoveWithThem() throws {
  let recognizer = DragRecognizer(fingers: 3, acceptsLateFinger: true)
  let moving = [Finger].row(landing: [0, 0], until: 600, velocity: .heading(0))
  let distant = Finger(300...600, x: 105, y: 55, velocity: .heading(0))
  let resting = Finger(300...600, x: 74, y: 31)
  #expect(try run(recognizer, moving + [distant]).reason == FailureReason.tooFewFingers.description)
  #expect(try run(recognizer, moving + [resting]).reason == FailureReason.notTogether.description)
}

@Test func aDragOutlivesAFingerThatSkips() throws {
  var hand = [Finger].row(landing: [0, 0, 0], until: 500, velocity: .heading(0))
  hand.append(Finger(250...500, path: hand[2].path))
  hand[2].down = 0...200
  let events = try run(DragRecognizer(fingers: 3), hand).events
  #expect(events.filter { $0.phase != .changed }.map(\.phase) == [.began, .ended])
  #expect(try #require(events.last).translation.y < -28)
}

@Test(arguments: 1...5) func aTapIsShortAndStill(fingers: Int) throws {
  let landing = (0..<fingers).map { Double($0) * 14 }
  #expect(
    try run(TapRecognizer(fingers: fingers), .row(landing: landing, until: 150)).events.map(\.phase) == [
      .ended
    ])
  #expect(
    try run(TapRecognizer(fingers: fingers), .row(landing: landing, until: 600)).reason == "it took too long")
  #expect(
    try run(
      TapRecognizer(fingers: fingers), .row(landing: landing, until: 200, velocity: .heading(0), from: 70)
    ).reason == "they moved")
}

@Test(arguments: [([0], ["single"]), ([0, 200], ["double"]), ([0, 600], ["single", "single"])])
func aSingleTapWaitsForADoubleTap(starts: [Double], expected: [String]) throws {
  let taps = [Gesture("single", TapRecognizer()), Gesture("double", TapRecognizer(count: 2))]
  var heard: [String] = []
  for tap in taps { tap.on(.ended) { [name = tap.name] _ in heard.append(name) } }
  try Arbiter(on: surface, gestures: taps).play(starts.map { Finger($0...$0 + 70, x: 50, y: 40) }.frames)
  #expect(heard == expected)
}

@Test func aLongPressBeginsAtItsDeadline() throws {
  let events = try run(LongPressRecognizer(fingers: 2), .row(landing: [0, 21], until: 900)).events
  #expect(events.map(\.phase) == [.began, .ended])
  #expect(events.first?.time == ms(521))
}

@Test(arguments: zip([Direction.up, .right, .down, .left], [0.0, 90, 180, 270]))
func aSwipeGoesOneWayAndBriskly(direction: Direction, heading: Double) throws {
  func swipes(_ velocity: Vector) throws -> [Direction] {
    try run(SwipeRecognizer(direction, fingers: 2), .row(landing: [0, 0], until: 1500, velocity: velocity))
      .events.map(\.direction)
  }
  #expect(try swipes(.heading(heading + 25)) == [direction])
  #expect(try swipes(.heading(heading + 180)) == [])
  #expect(try swipes(.heading(heading, speed: 8)) == [])
}

@Test(arguments: 2...5) func pinchesAndRotationsTellEachOtherApart(fingers: Int) throws {
  let (spread, turn) = ([Finger].ring(fingers, growth: 50), [Finger].ring(fingers, turn: -200))
  #expect(
    abs(try #require(run(PinchRecognizer(fingers: fingers), spread).events.last).scale - 40 / 22.1) < 0.05)
  #expect(abs(try #require(run(RotationRecognizer(fingers: fingers), turn).events.last).angle + 73) < 2)
  #expect(try run(PinchRecognizer(.in, fingers: fingers), spread).events.isEmpty)
  #expect(try run(PinchRecognizer(fingers: fingers), turn).events.isEmpty)
  #expect(try run(RotationRecognizer(fingers: fingers), spread).events.isEmpty)
  #expect(
    try !run(
      PinchRecognizer(fingers: fingers, toleratesRotation: true), .ring(fingers, growth: 20, turn: 200)
    ).events.isEmpty)
}

@Test func anEdgeDragStartsAtItsEdge() throws {
  func isRecognized(_ recognizer: EdgeDragRecognizer, x: Double, heading: Double) throws -> Bool {
    try !run(recognizer, .row(landing: [0], until: 300, velocity: .heading(heading), x: x)).events.isEmpty
  }
  #expect(try isRecognized(.init(along: .right), x: 127, heading: 0))
  #expect(try !isRecognized(.init(along: .right), x: 120, heading: 0))
  #expect(try isRecognized(.init(from: .right), x: 127, heading: 270))
  #expect(try !isRecognized(.init(from: .right), x: 127, heading: 0))
}

@Test func theSideOfAPalmMakesNoTapPinchOrTurn() throws {
  let palm = Finger(0...150) { Vector(x: 0.5, y: 40 + $0 / 30) }
  #expect(
    try run(TapRecognizer(fingers: 2), [Finger(0...70, x: 0.5, y: 40), Finger(0...70, x: 60, y: 40)]).events
      .isEmpty)
  #expect(
    try run(RotationRecognizer(), [palm, Finger(0...150, x: 60, y: 40, velocity: .heading(0, speed: 30))])
      .events.isEmpty)
  #expect(
    try run(PinchRecognizer(), [palm, Finger(0...150, x: 4, y: 20, velocity: .heading(0, speed: 30))]).events
      .isEmpty)
}

@Test func oneFingerBesideARestingOneNeverTurnsAndMustGoFarToPinch() throws {
  func hand(_ heading: Double, millimetres: Double) -> [Finger] {
    [
      Finger(0...400, x: 40, y: 40),
      Finger(0...400, x: 70, y: 40, velocity: .heading(heading, speed: millimetres / 0.4)),
    ]
  }
  #expect(try run(RotationRecognizer(), hand(0, millimetres: 25)).reason == "only one of them moved")
  #expect(try run(PinchRecognizer(), hand(90, millimetres: 8)).events.isEmpty)
  #expect(try !run(PinchRecognizer(), hand(90, millimetres: 15)).events.isEmpty)
}

@Test func aDragAfterARestBeginsBeforeItsFingersMove() throws {
  let recognizer = DragRecognizer(fingers: 3, along: .vertical, afterRest: .milliseconds(300))
  func hand(_ degrees: Double, from start: Double) -> [Finger] {
    .row(landing: [0, 0, 14], until: 700, velocity: .heading(degrees), from: start)
  }
  let events = try run(recognizer, hand(0, from: 400)).events
  #expect(events.first?.time == ms(314) && events.first?.translation == .zero)
  #expect(events.last?.phase == .ended && abs((events.last?.translation.y ?? 0) + 21.5) < 1)
  #expect(try run(recognizer, hand(0, from: 280)).events.isEmpty)
  #expect(try run(recognizer, hand(90, from: 400)).events.map(\.phase) == [.began, .cancelled])
}
