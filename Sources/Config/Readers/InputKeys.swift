import Gestures

// This file declares the keys of `[input]`, `[device.NAME]` and `[pause]`.
extension TableReader {
  /// Reads the keys of `[input]` that hold for every device.
  func readInput(into settings: inout Settings) {
    readInput(into: &settings.defaults, for: nil)
    read(
      "ignore", Format.texts(), into: &settings.ignored,
      .narrowOnly { Refusal(to: "undo the system's ignore", unless: $0, has: $1) })
    read(
      "remember", Format.choice(), into: &settings.remember,
      .narrowOnly { own, system in
        own == system || own == .none || system == .all
          ? nil
          : Refusal(
            to: "have more touches remembered than the system's settings do",
            "set it to \"\(system.rawValue)\"")
      })
    read(
      "assume_unlocked", Format.choice(), into: &settings.assumeUnlocked,
      .narrowOnly { own, system in
        own == system || own == .never || system == .always
          ? nil : Refusal(to: "let gestures act where the screen may be locked")
      })
    read("personal_keys", Format.choice(), into: &settings.personalKeys)
  }

  /// Reads a `[device.NAME]` table, which starts from the defaults in `settings`.
  func readDevice(over settings: Settings, _ bindings: BindingsReader) -> DeviceTable {
    var device = DeviceTable(name: name, match: name, kind: nil, profile: settings.defaults)
    if read("kind", Format.choice().optional, into: &device.kind, .anyone) != nil { device.match = "*" }
    let isNamedByTable = read("match", Format.text, into: &device.match, .anyone) == nil && device.kind == nil
    readInput(into: &device.profile, for: device.kind)
    readLevels(into: &device.profile)
    bindings.override(from: self, in: &device.profile)
    device.ownGestures = entry("gesture")?.members.map(\.key) ?? []
    warnOfMouse(on: device)
    if let first = settings.deviceTables.first(where: { $0.covers(device) }) {
      warn(
        at: position,
        "this table has no effect, since a device takes the first that matches; "
          + "put its keys in [device.\(first.name.prefix(60))]")
    }
    // A single word is probably meant as a label, because a driver's name for a device has several words or a
    // model number.
    if isNamedByTable, name.allSatisfy({ $0.isLetter || $0 == "-" || $0 == "_" }) {
      let kind = name.lowercased().hasSuffix("screen") ? "touchscreen" : "touchpad"
      warn(
        at: position,
        "this table is only for a device whose whole name is \"\(name.prefix(60))\"; "
          + "add kind = \"\(kind)\", or match with a name from gestured describe")
    }
    return device
  }

  func readPause(into pause: inout PauseRules) {
    readApplications("apps", into: &pause.applications)
    read("fullscreen", Format.flag, into: &pause.isInFullscreen, .anyone)
  }

  /// Declares a key whose value is a list of globs on applications' ids.
  func readApplications(_ key: String, into globs: inout [String]) {
    for (glob, position) in read(key, Format.texts(), into: &globs, .anyone)?.texts ?? [] {
      if glob.isEmpty {
        addError(at: position, "an application's id is missing; gestured --dry-run shows the one in focus")
      } else if glob.contains(",") {
        warn(at: position, "this is one id with a comma in it; write several as [\"gimp\", \"krita\"]")
      }
    }
  }

  /// Reads the keys of `[input]` that a device's table may have too.
  private func readInput(into profile: inout Profile, for kind: Surface.Kind?) {
    read(
      "suppress", Format.flag.or("auto"), into: &profile.suppress,
      .narrowOnly { own, system in
        own != false && system == false
          ? Refusal(to: "hide gestures on a device where the system's settings do not") : nil
      })
    let degrees = ValueFormat<ScreenRotation>(
      expected: { _ in "one of 0, 90, 180 and 270" },
      parse: { written in ScreenRotation.allCases.first { Double($0.rawValue) == written.number(unit: "") } },
      print: { .number(Double($0.rawValue)) })
    var rotation = kind == .touchpad ? profile.padRotation : profile.rotation
    read("rotation", degrees.or("auto"), into: &rotation, .anyone)
    if kind == .touchpad { profile.padRotation = rotation ?? .none } else { profile.rotation = rotation }
    let delay = read(
      "landing_delay", Format.milliseconds(0...250).or("auto"), into: &profile.landingDelay, .anyone)
    if kind == .touchpad { warn(ineffective: delay, "on a touchpad; remove it") }
    read("scroll_delay", Format.milliseconds(0...250), into: &profile.thresholds.straggler, .anyone)
    read("four_fingers_as_three", Format.choice(), into: &profile.fourFingersAsThree, .anyone)
  }

  /// Warns of a touchscreen's gesture that keeps the virtual mouse plugged in. On a machine with no tablet-mode switch,
  /// mutter's `update_touch_mode` leaves tablet mode for any mouse.
  private func warnOfMouse(on device: DeviceTable) {
    guard device.kind != .touchpad else { return }
    let place = device.kind == nil ? "if this device is a touchscreen" : "on a touchscreen"
    for name in device.ownMouseGestures {
      warn(
        at: entry("gesture")?.keyPosition ?? position,
        "\(name) needs a virtual mouse \(place), which ends GNOME's tablet mode on a machine with no switch for it; "
          + "bind keys instead to keep automatic rotation and the on-screen keyboard")
    }
  }
}
