import Config
import Formats
import Lights
import Linux
import Wire

extension Doctor {
  mutating func checkLights(_ settings: Settings, in sysfs: Sysfs) {
    // The service has already checked the ranges of the lights that the agent offers, so any usable maximum
    // will do here.
    let reached = (status ?? []).flatMap(\.reachedNames).map { Light(offeredAs: $0, maximum: 100) }
    let lights = sysfs.lights { [self] in canWrite($0) } + reached
    if reached.contains(where: { $0.kind == .volume }) {
      console.printLine("ok: volume: through the sound server")
    }
    var seen: [LightSettings] = []
    for light in settings.actions.compactMap(\.light) where !seen.contains(light) {
      seen.append(light)
      let choice = LightChoice(light, among: lights)
      if choice.light != nil {
        console.printLine("ok: backlight: \(choice.summary)")
      } else if choice.best?.isPanelOff == true || choice.best?.isForbidden == true && light.kind == .keyboard
      {
        console.printLine(
          "note: backlight: \(choice.summary)"
            + (light.kind == .keyboard ? "; the service goes through UPower instead" : ""))
      } else {
        let edit =
          "sudoedit \(ConfigFile.systemPath)  # set device = \"auto\", or one of the names listed here"
        let driver =
          "sudo modprobe video  # or boot with acpi_backlight=native"
          + (choice.wantsMonitors ? "; for a monitor, install ddcutil and log in again" : "")
        let fix =
          switch choice.best {
          case let best? where best.isForbidden: permissionFix
          case let best? where best.fault != nil:
            "sudoedit \(ConfigFile.systemPath)  # its driver is at fault; name another device"
          case _?: "sudoedit \(ConfigFile.systemPath)  # widen min and max, or name another device"
          case nil: choice.rejections.isEmpty ? driver : edit
          }
        problem("backlight", choice.summary, fix: fix)
      }
      for line in choice.rejections { console.printLine("note: backlight: " + line) }
    }
  }
}
