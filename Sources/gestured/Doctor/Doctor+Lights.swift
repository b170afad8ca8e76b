import Config
import Formats
import Lights
import Linux
import Wire

extension Doctor {
  mutating func checkLights(_ settings: Settings, in sysfs: Sysfs) {
    var lights = sysfs.lights { [self] in canWrite($0) }
    if status?.contains(.desktopWrites) == true,
      LightChoice(LightSettings(.backlight), among: lights).best == nil
    {
      lights.append(.desktop)
    }
    var seen: [LightSettings] = []
    for light in settings.actions.compactMap(\.light) where !seen.contains(light) {
      seen.append(light)
      let choice = LightChoice(light, among: lights)
      if choice.light != nil {
        console.say("ok: backlight: \(choice.summary)")
      } else if choice.best?.isPanelOff == true || choice.best != nil && light.kind == .keyboard {
        console.say(
          "note: backlight: \(choice.summary)"
            + (light.kind == .keyboard ? "; the service goes through UPower instead" : ""))
      } else {
        let edit =
          "sudoedit \(ConfigFile.systemPath)  # set device = \"auto\", or one of the names listed here"
        problem(
          "backlight", choice.summary,
          fix: choice.best != nil
            ? grant
            : choice.rejections.isEmpty ? "sudo modprobe video  # or boot with acpi_backlight=native" : edit)
      }
      for line in choice.rejections { console.say("note: backlight: " + line) }
    }
  }
}
