import Config
import Gestures
import Replay

/// Runs `gestured demo`, which replays a built-in drag on a virtual backlight.
func demo(_ arguments: Arguments) throws {
  let settings = arguments.has(.config) ? try ConfigSource(arguments).load().settings : Settings()
  // JSON output always uses the same three-finger drag, because programs that read it expect one recording
  // whatever the settings.
  let (fingers, axis) = (arguments.has(.json) ? nil : Demo.drag(in: settings)) ?? (3, .vertical)
  let outputs = try ReplayOutputs(arguments, protecting: [])
  if !arguments.has(.json) {
    let landing = fingers == 1 ? "one finger lands" : "\(fingers) fingers land, the last 49 ms late"
    outputs.messages.print(
      "Demo: \(landing); the drag goes \(axis == .vertical ? "up" : "right") 30 mm and back 13 mm, on a virtual backlight."
    )
  }
  try ReplayCommand(Demo.device, settings: settings, arguments, outputs).run { replay in
    for event in Demo.events(fingers: fingers, along: axis) { replay.play(event) }
  }
}
