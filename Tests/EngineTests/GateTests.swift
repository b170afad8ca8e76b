import CEventCodes
import Config
import Engine
import Gestures
import Multitouch
import Replay
import TestSupport
import Testing
import Wire

private let up = Vector.heading(0)
private let drags: [String: [Finger]] = [
  "plain": .row(landing: [0, 0, 0], until: 400, velocity: up),
  "slanted": .row(landing: [0, 0, 0], until: 400, velocity: .heading(36)),
  "late third": .row(landing: [0, 0, 49], until: 400, velocity: up),
  "slow landing": .row(landing: [0, 80, 155], until: 500, velocity: up, from: 170),
  "rest first": .row(landing: [0, 0, 0], until: 3400, velocity: up, from: 3000),
  "flick": .row(landing: [0, 7, 14], until: 110, velocity: .heading(0, speed: 200)),
  "uneven lift": zip([Finger].row(landing: [0, 0, 0], until: 1, velocity: up), [300.0, 480, 660]).map {
    Finger(0...$1, path: $0.path)
  },
]

@Test(arguments: drags.keys.sorted(), Hardware.all) func aDragIsHidden(name: String, hardware: Hardware)
  throws
{
  let outcome = try Outcome(drags[name] ?? [], on: hardware)
  #expect(outcome.claims == 1)
  #expect(outcome.levels.last ?? 0 > 500)
  #expect(outcome.desktop.faults == [])
  guard !hardware.isScreen else {
    // Fingers that rest for too long get through, which ScreenTests looks at.
    return #expect(outcome.desktop.traces.count == (name == "rest first" ? 3 : 0))
  }
  let counts = outcome.desktop.counts
  let lastLanding = counts.first { $0.fingers == counts.map(\.fingers).max() }?.time ?? .zero
  // libinput ignores the motion in a frame with a landing, which is all that a flick has shown by then.
  #expect(
    outcome.desktop.traces.allSatisfy {
      name == "flick" ? $0.lastMotion ?? .zero <= lastLanding : !$0.hasMoved
    })
  #expect(outcome.desktop.traces.allSatisfy { $0.liftedAt ?? .zero >= lastLanding + .milliseconds(220) })
}

@Test(arguments: Hardware.all) func aJoiningFingerTakesOverOnlyWhereAllAreLocated(hardware: Hardware) throws {
  let outcome = try Outcome(
    .row(landing: [0, 0, 400], until: 700, velocity: .heading(0, speed: 60)), on: hardware)
  #expect(outcome.claims == (hardware.slots > 2 ? 1 : 0))
  let lastMovement = outcome.desktop.traces.flatMap { trace in
    zip(trace.points, trace.points.dropFirst()).filter { $0.y != $1.y }.map(\.1.time)
  }.max()
  // The scroll goes on for less than 1 mm after the third finger has landed at 406 ms.
  #expect((lastMovement ?? .zero <= ms(420)) == (hardware.slots > 2))
}

@Test(arguments: [0.0, 100, 400]) func aRestingThumbMakesNoThirdFinger(landing: Double) throws {
  let scroll = [Finger].row(landing: [100, 100], until: 700, velocity: up, from: 120)
  #expect(try Outcome(scroll + [Finger(landing...700, x: 20, y: 75)]).claims == 0)
}

@Test func palmsAndHoveringFingersDoNotCount() throws {
  for flag in [\Finger.isPalm, \.isHovering] {
    var hand = [Finger].row(landing: [0, 0, 0, 0], until: 400, velocity: up)
    hand[3][keyPath: flag] = true
    #expect(try Outcome(hand).claims == 1)
    #expect(try Outcome(Array(hand.dropFirst())).claims == 0)
  }
}

@Test(arguments: [Hardware.pad, .twoSlotPad]) func pointingRightAfterAFlickIsNotMuted(hardware: Hardware)
  throws
{
  let outcome = try Outcome(
    (drags["flick"] ?? []) + [Finger(168...500, x: 20, y: 40, velocity: .heading(90), from: 168)],
    on: hardware)
  let pointer = try #require(outcome.desktop.traces.last)
  #expect(pointer.landedAt == ms(168) && pointer.hasMoved && !pointer.isPalm)
  #expect(outcome.desktop.counts.filter { $0.time == ms(168) }.map(\.fingers) == [4, 0, 1])
}

@Test(arguments: [Hardware.pad, .twoSlotPad, .screen]) func aThumbLeftBehindMutesNothing(hardware: Hardware)
  throws
{
  let rest = [
    Finger(200...1500, x: 20, y: 75), Finger(700...1000, x: 60, y: 40, velocity: .heading(90), from: 700),
  ]
  let outcome = try Outcome((drags["plain"] ?? []) + rest, on: hardware)
  #expect(outcome.desktop.traces.filter(\.hasMoved).map(\.landedAt) == [ms(hardware.isScreen ? 721 : 700)])
  #expect(outcome.desktop.counts.allSatisfy { $0.time < ms(600) || $0.fingers <= 1 })
}

@Test func buttonsAreNeitherClaimedNorStray() {
  func outcome(pressing press: ClosedRange<Double>, _ button: EventCode = BTN_LEFT) -> Outcome {
    Outcome(
      Hardware.pad.events(drags["plain"] ?? [], presses: [press], button: button),
      on: Hardware.pad.description)
  }
  #expect(outcome(pressing: 0...300).claims == 0)
  #expect(outcome(pressing: 0...300).desktop.buttons.count == 2)
  #expect(outcome(pressing: 200...300).desktop.buttons.isEmpty)
  #expect(outcome(pressing: 200...300, BTN_0).desktop.buttons.count == 2)
}

/// Millimetres in 12 ms, as libinput reckons them. The lift's own frame has no motion.
private func speeds(of trace: Observer.Trace) -> [Double] {
  zip(trace.points, trace.points.dropFirst()).filter { $0.time < $1.time }.map { from, to in
    let millimetres = Double(abs(to.y - from.y)) / 20
    return millimetres * 0.012 / to.time.seconds(since: from.time)
  }
}

private func hasJump(_ trace: Observer.Trace) -> Bool {
  let speeds = speeds(of: trace)
  let gains: [Double] = zip([0] + speeds, speeds).map { $1 - $0 }
  return speeds.contains { $0 >= 20 } || gains.contains { $0 >= 7 }
}

@Test(arguments: [1.0, 7, 12]) func catchingUpNeverLooksLikeAJump(interval: Double) throws {
  var hardware = Hardware.pad
  hardware.interval = interval
  let outcome = try Outcome(
    .row(landing: [0, 0], until: 250, velocity: .heading(0, speed: 250), y: 78), on: hardware)
  #expect(outcome.desktop.traces.map(\.hasMoved) == [true, true])
  for trace in outcome.desktop.traces {
    #expect(!hasJump(trace))
    // After a pause, libinput compares the second step with none.
    #expect(speeds(of: trace).drop { $0 == 0 }.dropFirst().first ?? .infinity < 7)
  }
}

@Test(arguments: [5.0, 6.5, 13, 26], [35.0, 63, 70, 140])
func aStallOfTheDaemonDoesNotLookLikeAJump(stall: Double, moment: Double) throws {
  let replay = Replay(Hardware.pad.description, settings: Settings())
  let device = try #require(replay.deviceID)
  var waiting = Hardware.pad.events(
    .row(landing: [0, 0], until: 280, velocity: .heading(0, speed: 200), y: 78))[...]
  var written: [InputEvent] = []
  var clock = Instant.zero
  while let first = waiting.first {
    replay.engine.noteWrite(to: device, at: clock)
    clock = max(clock, first.time)
    let read = waiting.prefix { $0.time <= clock }
    waiting.removeFirst(read.count)
    read.withUnsafeBufferPointer { _ = replay.engine.receive($0, from: device) }
    // As before Linux 6.5, each event gets the time of its write.
    clock = clock + .milliseconds(first.time == ms(moment) ? stall : 0.3)
    written += (replay.engine.takeOutput(of: device) ?? []).map {
      InputEvent(at: clock, $0.type, $0.code, $0.value)
    }
  }
  let trace = try #require(Observer(written, of: replay.forwardedDevice).traces.first)
  #expect(trace.points.count > 25 && !hasJump(trace))
}

private func firstTrace(of fingers: [Finger], delay: (Instant) -> Double) throws -> Observer.Trace {
  try #require(desktop(after: fingers, on: .pad, delay: delay).traces.first)
}

/// Plays the fingers to an engine that first reads at `start`, and whose writes each take `delay` milliseconds.
private func desktop(
  after fingers: [Finger], on hardware: Hardware, start: Instant = .zero, delay: (Instant) -> Double
) throws -> Observer {
  let replay = Replay(hardware.description, settings: Settings())
  let device = try #require(replay.deviceID)
  var waiting = hardware.events(fingers)[...]
  var (written, clock, lastWrite) = ([InputEvent](), start, Instant.zero)
  while let next = earliest(waiting.first?.time, replay.engine.deadline) {
    clock = max(clock, next)
    replay.engine.noteWrite(to: device, at: lastWrite)
    let read = waiting.prefix { $0.time <= clock }
    waiting.removeFirst(read.count)
    read.withUnsafeBufferPointer { _ = replay.engine.receive($0, from: device) }
    if read.isEmpty { replay.engine.advance(to: clock) }
    guard let output = replay.engine.takeOutput(of: device) else { continue }
    clock = clock + .milliseconds(delay(clock))
    lastWrite = clock
    written += output.map { InputEvent(at: clock, $0.type, $0.code, $0.value) }
  }
  return Observer(written, of: replay.forwardedDevice)
}

@Test(arguments: [50.0, 100, 200, 300, 600], [Hardware.threeSlotPad, .twoSlotPad])
func aStallAsADragLandsMakesNoClick(stall: Double, hardware: Hardware) throws {
  let drag = [Finger].row(landing: [0, 0, 0], until: 400, velocity: .heading(0), y: 70)
  let lateRead = try desktop(after: drag, on: hardware, start: ms(stall)) { _ in 0.5 }
  let lateWrite = try desktop(after: drag, on: hardware) { $0 == .zero ? stall : 0.5 }
  #expect(lateRead.isUntouched && !lateRead.traces.isEmpty)
  #expect(lateWrite.isUntouched && !lateWrite.traces.isEmpty)
}

@Test(arguments: 0..<20) func writesThatAreEachALittleLateDoNotMakeCatchingUpLookLikeAJump(seed: Int) throws {
  var random = Seeded(seed)
  let scroll = [Finger].row(landing: [0, 0], until: 280, velocity: .heading(0, speed: 200), y: 78)
  #expect(try !hasJump(firstTrace(of: scroll) { _ in random.number(0.05...1.95) }))
}

@Test(arguments: [60.0, 130, 160, 250]) func aPointerCatchesUpAfterALateWriteAtAnySpeed(speed: Double) throws
{
  let finger = [Finger].row(landing: [0], until: 280, velocity: .heading(0, speed: speed), y: 78)
  let prompt = try firstTrace(of: finger) { _ in 0.5 }
  let stalled = try firstTrace(of: finger) { $0 == ms(70) ? 6 : 0.5 }
  #expect(stalled.lastMotion == prompt.lastMotion && !hasJump(stalled))
}

@Test func aCountThatFallsAsAFingerLandsDelaysNothing() {
  // Two-slot pads drop BTN_TOUCH for a frame while they still count two fingers.
  let stale = [
    InputEvent(at: .zero, EV_KEY, BTN_TOOL_DOUBLETAP, 1), .report(at: .zero),
    InputEvent(at: ms(21), EV_KEY, BTN_TOOL_DOUBLETAP, 0),
  ]
  let outcome = Outcome(
    stale + Hardware.twoSlotPad.events([Finger(21...400, x: 9, y: 9)]), on: Hardware.twoSlotPad.description)
  #expect(outcome.desktop.traces.map(\.landedAt) == [ms(21)])
}

@Test func aFourthFingerThatLandsOnTheMoveIsNoDrag() throws {
  #expect(
    try Outcome(
      .row(landing: [0, 28, 28, 112], until: 500, velocity: .heading(0, speed: 60), from: 60), on: .screen
    ).claims == 0)
}

@Test(arguments: [(90, 90.0), (180, 180), (270, 270)]) func upIsThePicturesUp(rotation: Int, heading: Double)
  throws
{
  let hand = [Finger].row(landing: [0, 0, 0], until: 300, velocity: .heading(heading), y: 40)
  #expect(try Outcome(hand, on: .screen, config: "[input]\nrotation = \(rotation)").levels.last ?? 0 > 500)
  #expect(
    try Outcome(hand, on: .screen) {
      $0.engine.conditions.outputRotations = OutputRotations(builtIn: rotation)
    }
    .levels.last ?? 0 > 500)
}

@Test(arguments: [20.0, 100]) func aTurnOfTheScreenStrandsNoContact(moment: Double) throws {
  let late = Finger(1000...1050, x: 9, y: 9)
  let outcome = try Outcome(
    [Finger(0...70, x: 9, y: 9), late], on: .screen,
    config: Settings.table("double", "tap", fingers: 1, "taps = 2"),
    at: (moment, { $0.engine.conditions.outputRotations = OutputRotations(builtIn: 90) }))
  #expect(outcome.desktop.traces.first?.liftedAt == ms(370))
}

@Test func lostEventsCancelTheGestureAndLeaveNothingDown() {
  var events = Hardware.pad.events(drags["plain"] ?? [])
  events.insert(
    InputEvent(at: events[events.count / 2].time, EV_SYN, SYN_DROPPED, 0), at: events.count / 2)
  let outcome = Outcome(events, on: Hardware.pad.description)
  #expect(outcome["gesture"].last?["phase"] == "cancelled")
  #expect(outcome.desktop.faults == [])
  #expect(!outcome.desktop.traces.contains { $0.hasMoved })
}

@Test(arguments: [(10, 0), (40, 1)]) func pressureStandsInForAMissingTouchButton(pressure: Int32, claims: Int)
{
  var device = Hardware.semiMultitouchPad.description
  device.axes[ABS_PRESSURE] = AxisRange(minimum: 0, maximum: 127)
  let events = Hardware.semiMultitouchPad.events(drags["plain"] ?? []).map {
    $0.code == BTN_TOUCH
      ? InputEvent(at: $0.time, EV_ABS, ABS_PRESSURE, $0.value * pressure) : $0
  }
  #expect(Outcome(events, on: device).claims == claims)
}

@Test func aPalmThatSlidesAlongTakesOverNoScroll() throws {
  let speed = Vector.heading(0, speed: 60)
  let scroll = [Finger].row(landing: [0, 0], until: 800, velocity: speed, y: 70)
  let farOff = Finger(400...800, x: 110, y: 78, velocity: speed, from: 400)
  let fleeting = Finger(400...470, x: 74, y: 46, velocity: speed * 2, from: 400)
  let settling = Finger(400...800) { Vector(x: 74, y: 46 - min($0 - 400, 50) * 0.06) }
  for palm in [farOff, fleeting, settling] { #expect(try Outcome(scroll + [palm]).claims == 0) }
}

@Test(arguments: [1.0, 4, 7]) func aShortFlickTravelsTooFarForATapBeforeItLifts(interval: Double) throws {
  var hardware = Hardware.pad
  hardware.interval = interval
  let traces = try Outcome(.row(landing: [0, 0], until: 55, velocity: .heading(0, speed: 150)), on: hardware)
    .desktop.traces
  #expect(traces.count == 2 && traces.allSatisfy { $0.points[0].y - $0.points[$0.points.count - 2].y >= 40 })
}

@Test func aBacklogIsSentAsOneStepBeforeItsLift() throws {
  let replay = Replay(Hardware.pad.description, settings: Settings())
  let device = try #require(replay.deviceID)
  let events = Hardware.pad.events([Finger(0...140, x: 9, y: 9, velocity: .heading(90))])
  var forwarded: [InputEvent] = []
  for batch in events.filter({ $0.time < ms(10) }).map({ [$0] }) + [events.filter { $0.time >= ms(10) }] {
    batch.withUnsafeBufferPointer { _ = replay.engine.receive($0, from: device) }
    forwarded += replay.engine.takeOutput(of: device) ?? []
  }
  #expect(
    Observer(forwarded, of: replay.forwardedDevice).traces.map { $0.points.map(\.x) } == [
      [180, 191, 393, 393]
    ])
}

@Test(arguments: [Hardware.pad, .twoSlotPad, .semiMultitouchPad])
func withheldPointingDoesNotBecomeAScroll(hardware: Hardware) throws {
  let pointer = Finger(0...200) { Vector(x: 40, y: 60 - min($0, 14) / 2) }
  let traces = try Outcome([pointer, Finger(14...200, x: 70, y: 60)], on: hardware).desktop.traces
  let afterLanding = try #require(traces.first).points.filter { $0.time >= ms(14) }
  #expect(Set(afterLanding.map(\.y)).count == 1)
}

@Test func timeRunsForwardsWhenAWheelOvertakesMotionThatWaitsToBeMerged() {
  var events = Hardware.pad.events([Finger(0...400, x: 60, y: 60, velocity: .heading(0))])
  let reports = events.indices.filter { events[$0].isReport }
  let (stale, next) = (reports[30], reports[31])
  let time = events[next].time
  events.insert(
    contentsOf: [InputEvent(at: time, EV_REL, REL_WHEEL, 1), InputEvent(at: time, EV_KEY, BTN_LEFT, 1)],
    at: next)
  let outcome = Outcome(events, on: Hardware.pad.description, behindAt: [stale])
  #expect(outcome.desktop.faults == [] && outcome.forwarded.contains { $0.type == EV_REL })
}
