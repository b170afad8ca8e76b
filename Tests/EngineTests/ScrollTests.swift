import Gestures
import Multitouch
import TestSupport
import Testing

private let scroll = [Finger].row(landing: [0, 0], until: 400, velocity: .heading(0))

@Test(arguments: [
  ("", 49.0), ("input.scroll_delay = 100", 105), ("[device.\"*pad\"]\nscroll_delay = \"20 ms\"", 21),
])
func aScrollWaitsForTheFirstFrameAfterItsDelay(config: String, start: Double) throws {
  #expect(try Outcome(scroll, config: config).desktop.traces.map(\.firstMotion) == [ms(start), ms(start)])
}

@Test func withNoDelayAScrollIsNeverHeldAndADragTakesOver() throws {
  let config = "input.scroll_delay = 0"
  #expect(try Outcome(scroll, config: config).desktop.traces.map(\.firstMotion) == [ms(14), ms(14)])
  let drag = try Outcome(.row(landing: [0, 0, 35], until: 400, velocity: .heading(0)), config: config)
  #expect(drag.claims == 1 && drag.desktop.traces.allSatisfy { $0.lastMotion ?? .zero <= ms(42) })
  // With no take-over to rely on, fingers that have not moved still wait.
  let slow = [Finger].row(landing: [0, 14, 35], until: 400, velocity: .heading(0), from: 50)
  #expect(try Outcome(slow, on: .twoSlotPad, config: config).claims == 1)
}

@Test(arguments: [4.0, 7, 11, 16], [100.0, 300]) func aFlickGoesItsWholeDistanceBeforeItLifts(
  interval: Double, speed: Double
) throws {
  var pad = Hardware.pad
  pad.interval = interval
  let events = pad.events(.row(landing: [0, 0], until: 40, velocity: .heading(0, speed: speed)))
  let (real, shown) = (Observer(events, of: pad.description), Outcome(events, on: pad.description).desktop)
  // libinput ignores motion in the frame of a lift.
  #expect(shown.traces.map { $0.points.dropLast().last?.y } == real.traces.map { $0.points.last?.y })
  #expect(
    try #require(shown.traces.last?.liftedAt) - #require(real.traces.last?.liftedAt) <= .milliseconds(32))
}

/// libinput begins a three-finger swipe at the least motion, once a pad counts more fingers than it locates.
@Test func aPadWithTwoSlotsShowsNoMotionOfThreeFingersUntilTheyAreTheDesktops() throws {
  func travel(_ velocity: Vector) throws -> [Double] {
    try Outcome(.row(landing: [0, 7, 14], until: 400, velocity: velocity, from: 50), on: .twoSlotPad)
      .desktop.traces.map(\.travel.length)
  }
  #expect(try travel(.heading(0, speed: 20)) == [0, 0])
  #expect(try travel(.heading(90, speed: 20)) == [7, 7])
}

@Test(arguments: [
  ("[device.pad]\nkind = \"touchpad\"\nrotation = 180", true), ("[input]\nrotation = 180", false),
  ("[device.\"*pad\"]\nrotation = 180", false),
  ("input.rotation = 180\n[device.pad]\nkind = \"touchpad\"", false),
  ("[device.pad]\nkind = \"touchpad\"\nrotation = \"auto\"", false),
])
func onlyATableForTouchpadsTurnsOne(config: String, isTurned: Bool) throws {
  let outcome = try Outcome(
    .row(landing: [0, 0, 0], until: 300, velocity: .heading(180), y: 20), config: config)
  #expect((outcome.level > 500) == isTurned && outcome.claims == 1)
}
