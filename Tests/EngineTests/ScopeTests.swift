import Config
import Engine
import Gestures
import TestSupport
import Testing

private let lateDrag = [Finger].row(landing: [0, 14, 49], until: 400, velocity: .heading(0, speed: 40))

private func play(
  _ config: String, on hardware: Hardware = .pad, in application: String?, isFullscreen: Bool = false
)
  throws -> Outcome
{
  try Outcome(
    lateDrag, on: hardware, config: config,
    prepare: {
      $0.engine.conditions.focusAndPause = FocusAndPause(
        application: application, isFullscreen: isFullscreen, $0.engine.settings)
    })
}

@Test(arguments: [
  ("gesture.brightness.except_in = [\"*.Krita\"]", [true, false, true]),
  ("gesture.brightness.only_in = [\"ORG.KDE.*\"]", [false, true, false]),
  ("gesture.brightness = { only_in = [\"*\"], except_in = [\"foot\"] }", [false, true, false]),
  ("pause.apps = [\"foot\"]", [true, true, false]),
]) func aGestureActsOnlyWhereItsScopeSays(config: String, expected: [Bool]) throws {
  #expect(try [nil, "org.kde.krita", "foot"].map { try play(config, in: $0).claims == 1 } == expected)
}

@Test func fullscreenPausesOnlyWhenAskedTo() throws {
  #expect(try play("", in: nil, isFullscreen: true).claims == 1)
  #expect(try play("pause.fullscreen = true", in: nil, isFullscreen: true).claims == 0)
  #expect(try play("pause.fullscreen = true", in: "mpv").claims == 1)
}

@Test(arguments: [Hardware.pad, .screen]) func whereAGestureSitsOutNoFrameIsDelayed(hardware: Hardware) throws
{
  let seen = try play("gesture.brightness.except_in = \"game\"", on: hardware, in: "game").desktop
  let made = Observer(hardware.events(lateDrag), of: hardware.description)
  #expect(seen.faults == [] && seen.traces.count == 3)
  for (seen, made) in zip(seen.traces, made.traces) {
    #expect(seen.points.elementsEqual(made.points, by: ==) && seen.liftedAt == made.liftedAt)
  }
}

@Test func onlyInWinsAMovementThatItShares() throws {
  let twin = "gesture.seek = { type = \"drag\", fingers = 3, action = \"command\""
  #expect(try play(twin + ", only_in = [\"mpv\"] }", in: "mpv").ended == ["seek"])
  #expect(try play(twin + ", only_in = [\"mpv\"] }", in: "foot").ended == ["brightness"])
  #expect(throws: ConfigError.self) { try Settings(toml: twin + ", except_in = [\"mpv\"] }") }
}
