import Lights
import Text

// This file declares the keys of `[backlight]`, `[keyboard_backlight]` and `[volume]`.
extension TableReader {
  /// Reads the tables of the lights and the volume. `restOfBacklight` reads the keys of `[backlight]` that a
  /// device's table does not have.
  func readLevels(into profile: inout Profile, restOfBacklight: (TableReader) -> Void = { _ in }) {
    table(Light.Kind.backlight.tableName) {
      $0.read(light: &profile.backlight)
      let screens = $0.read("screens", Format.choice(), into: &profile.backlight.screens, .anyone)
      if !profile.backlight.devices.isEmpty, profile.backlight.screens != .auto {
        $0.warn(ineffective: screens, "while device names the lights; remove one of them")
      }
      restOfBacklight($0)
    }
    table(Light.Kind.keyboard.tableName) { $0.read(light: &profile.keyboardBacklight) }
    table(Light.Kind.volume.tableName) { $0.readMaximum(of: &profile.volume, after: nil) }
  }

  /// Warns of a light's table that changes something, although no gesture moves that light.
  func warnOfUnusedLevels(in settings: Settings) {
    for light in settings.defaults.levels
    where light != LightSettings(light.kind)
      && !settings.actions.contains(where: { $0.level?.kind == light.kind })
    {
      let level = light.kind == .volume ? "the volume" : "that light"
      warn(
        ineffective: entry(light.kind.tableName),
        "while no gesture moves \(level); bind one, or remove the table")
    }
  }

  private func read(light: inout LightSettings) {
    let list = Format.texts(limit: LightSettings.groupLimit)
    let names = ValueFormat<[String]>(
      expected: {
        list.parse($0) == nil ? list.expected($0) : "a light's name, a glob or a list of them, and not empty"
      },
      parse: { list.parse($0).flatMap(Self.lightNames) },
      print: { $0.count > 1 ? list.print($0) : .text($0.first ?? "auto") })
    read("device", names, into: &light.devices, .anyone)
    let minimum = read(
      "min", Format.number(0...100, "%"), into: &light.minimum,
      .withinWrittenLimit {
        $0 < $1 ? Refusal(to: "go below the system's min", "use \($1.plain) or more") : nil
      })
    readMaximum(of: &light, after: minimum)
    read("curve", Format.choice(), into: &light.curve, .anyone)
  }

  private func readMaximum(of light: inout LightSettings, after minimum: ConfigNode?) {
    let maximum = read(
      "max", Format.number(0...100, "%"), into: &light.maximum,
      .withinWrittenLimit {
        $0 > $1 ? Refusal(to: "go above the system's max", "use \($1.plain) or less") : nil
      })
    if light.minimum >= light.maximum {
      let relation = light.minimum > light.maximum ? "is above" : "equals"
      addError(
        at: (minimum ?? maximum)?.position ?? position,
        light.kind == .volume
          ? "a max of 0 allows no sound; raise it"
          : "min (\(light.minimum.plain)%) \(relation) max (\(light.maximum.plain)%); lower min or raise max")
    } else if let maximum, light.looksLikeShares {
      let meant = (light.maximum * 100).plain
      warn(
        at: maximum.keyPosition, "max is a percentage, so its gestures are off; for \(meant)%, write \(meant)"
      )
    }
  }

  /// Returns the names of lights, where a path in sysfs stands for its light and "auto" for none. An empty list or name
  /// gives nil.
  private static func lightNames(_ written: [String]) -> [String]? {
    let names = written.compactMap { $0.split(separator: "/").last { $0 != "brightness" } }.map(String.init)
    guard !written.isEmpty, names.count == written.count else { return nil }
    return names.map { $0.lowercased() } == ["auto"] ? [] : names
  }
}

extension Light.Kind {
  /// The name of the config table for lights of this kind.
  var tableName: String { self == .keyboard ? "keyboard_backlight" : rawValue }
}
