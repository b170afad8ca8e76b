import Config
import Engine
import Formats
import Lights
import Linux
import Wire

extension Doctor {
  /// Reports the lights that gestures set. The service's own choice counts wherever it has made one, because
  /// only the service knows of the lid and the desktop. A choice made here explains what was passed over.
  mutating func checkLights(_ settings: Settings, _ arguments: Arguments) {
    let lights = arguments.sysfs.lights { [self] in canWrite($0) } + statuses.offeredLights
    let isServicesSetup = !arguments.has(.config) && !arguments.has(.sysfs)
    let usual = isServicesSetup ? [settings.defaults.backlight, settings.defaults.keyboardBacklight] : []
    var seen: [LightSettings] = []
    for light in settings.actions.compactMap(\.light) where !seen.contains(light) {
      seen.append(light)
      let choice = LightChoice(light, among: lights)
      let own = Status(choice)
      let status = statuses.first { usual.contains(light) && $0.light == own.light } ?? own
      add(status, fix: status.isWorking ? nil : fix(for: choice))
      guard status.lights == own.lights else { continue }
      for line in choice.rejections { add(.note, .backlight, "\(light.kind.rawValue): \(line)") }
    }
  }

  /// Returns the remedy for a choice that found no usable light, or nil if nothing needs mending.
  private func fix(for choice: LightChoice) -> String? {
    let edit = "sudoedit \(ConfigFile.systemPath)  # "
    return switch choice.best {
    case let best? where choice.light != nil || best.isPanelOff: nil
    // The service sets a keyboard's light through UPower if it may not write to the light itself.
    case let best? where best.isForbidden: best.kind == .keyboard ? nil : permissionFix
    case let best? where best.fault != nil: edit + "its driver is at fault; name another device"
    case _?: edit + "widen min and max, or name another device"
    case nil where !choice.rejections.isEmpty: edit + "set device = \"auto\", or one of the names listed here"
    case nil:
      "sudo modprobe video  # or boot with acpi_backlight=native"
        + (choice.wantsMonitors ? "; for a monitor, install ddcutil and log in again" : "")
    }
  }
}
