import Config
import Replay

func demo(_ arguments: Arguments) throws {
  let settings = arguments.has(.config) ? try ConfigSource(arguments).load().settings : Settings()
  if !arguments.has(.json) {
    ConsoleReporter().say(
      "Demo: three fingers land 49 ms apart, drag up 30 mm and come back 13 mm, on a virtual backlight.")
  }
  try ReplayCommand(Demo.device, settings: settings, arguments).run { play in
    for event in Demo.events { play(event) }
  }
}
