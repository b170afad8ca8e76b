import Gestures
import Lights
import Text

/// The limits on a personal file that involve several keys at once, such as those on gestures that press keys. The limit
/// of a single key is the `KeyAccess` in its declaration.
///
/// The policy judges the settings that result, however they were spelled. It looks at the personal file only to say
/// where the fault lies.
struct UserConfigPolicy {
  private(set) var refusals: [Problem] = []
  private let file: ConfigNode
  private let system: Config
  /// The key path of the device table that is being checked. The path is empty for the defaults.
  private var table: [String] = []

  init(of file: ConfigNode, over system: Config) {
    self.file = file
    self.system = system
  }

  /// Adds a refusal for each setting that exceeds the limits, and marks the gestures that the user defined or
  /// changed.
  mutating func restrict(_ settings: inout Settings) {
    let allowed = system.settings
    (settings.isPersonal, settings.keys) = (true, allowed.keys)
    restrict(&settings.defaults, to: allowed.defaults)
    // The system's device tables are matched first, so a personal file cannot give another table to a device
    // that has one.
    for index in settings.deviceTables.indices {
      let own = settings.deviceTables[index]
      let base = allowed.deviceTables.first { $0.name == own.name }
      table = ["device", own.name]
      if let base, (base.match, base.kind) != (own.match, own.kind) {
        let key = base.kind == own.kind ? "match" : "kind"
        refuse([key], "change which devices one of the system's tables is for", "remove it")
      }
      restrict(&settings.deviceTables[index].profile, to: base?.profile ?? allowed.defaults)
    }
    table = []
    guard settings.profiles.contains(where: \.mayPressKeys) else { return }
    let widening = "let the system's keys gestures act where they are paused"
    keep(allowed.pause.applications, in: settings.pause.applications, ["pause", "apps"], widening)
    if allowed.pause.isInFullscreen, !settings.pause.isInFullscreen {
      refuse(["pause", "fullscreen"], widening, "remove it")
    }
  }

  private mutating func restrict(_ profile: inout Profile, to allowed: Profile) {
    restrict(profile.backlight, to: allowed.backlight)
    restrict(profile.keyboardBacklight, to: allowed.keyboardBacklight)
    // Only the running service knows whether a name belongs to a monitor, so `LightChoice` also enforces the
    // ban on monitors.
    let excludesMonitors =
      allowed.backlight.screens == .builtIn && allowed.backlight.devices.isEmpty
      && !profile.backlight.devices.isEmpty
    profile.backlight.excludesMonitors = excludesMonitors
    let keyGestures = allowed.bindings.filter { $0.action.chords != nil }.map(\.name)
    for (index, binding) in profile.bindings.enumerated() {
      let base = allowed.bindings.first { $0.name == binding.name }
      profile.bindings[index].isPersonal = base.map { !binding.isNarrowing($0) } ?? true
      if excludesMonitors, var light = binding.action.light, light.kind == .backlight {
        light.excludesMonitors = true
        profile.bindings[index].action.use(light)
      }
      if profile.bindings[index].isPersonal, binding.isEnabled { restrictKeys(of: binding) }
      // A link to a gesture that presses keys is refused, because a pinch or a rotation with a simultaneous
      // partner is recognized more readily.
      for link in binding.links where link.kind == .simultaneousWith && keyGestures.contains(link.other) {
        guard base?.links.contains(link) != true else { continue }
        refuse(
          ["gesture", binding.name, link.kind.key], "join \(link.other), which presses keys", "leave that out"
        )
      }
    }
    if profile.mayPressKeys,
      (profile.rotation, profile.padRotation) != (allowed.rotation, allowed.padRotation)
    {
      refuse(
        table.isEmpty ? ["input", "rotation"] : ["rotation"], "turn gestures that press keys", "remove it")
    }
  }

  /// Refuses the chords that no user's gesture may press, even with an administrator's consent.
  private mutating func restrictKeys(of binding: Binding) {
    guard let chords = binding.action.chords else { return }
    for (key, chord) in [("keys", chords.forward), (ActionReader.reverseKeys, chords.reverse)] {
      var pressed = PressedKeys()
      for chord in [chord, chords.held].compactMap({ $0 }) { pressed.add(chord) }
      guard chord != nil, let forbidden = pressed.forbiddenChord else { continue }
      refuse(["gesture", binding.name, key], "press \(forbidden)", "choose other keys")
    }
  }

  private mutating func restrict(_ light: LightSettings, to allowed: LightSettings) {
    let key = light.kind.tableName
    let path = table + [key, "device"]
    if let written = file[path]?.literal, written.contains("/"), written != system.root[path]?.literal {
      return refuse([key, "device"], "name a path", "use the light's name")
    }
    let mayUseMonitors = light.kind == .backlight && allowed.screens != .builtIn
    if light.screens != .builtIn, allowed.screens == .builtIn, light.devices.isEmpty {
      refuse([key, "screens"], "move monitors that the system's settings leave alone", "remove it")
    }
    let (names, globs) = (light.devices, allowed.devices)
    // A user may name only what the automatic choice could select: any built-in light, and a monitor unless
    // `screens` rules monitors out.
    let isAllowed = { (name: String) in
      let isMonitor = (Light.monitorPrefixes + [Light.desktop.name]).contains(
        where: name.lowercased().hasPrefix)
      let isAllMonitors = Light.monitorPrefixes.contains(where: name.lowercased().hasPrefix)
      return (mayUseMonitors || !isMonitor) && (name.isLiteral || isAllMonitors)
    }
    guard !(globs.isEmpty ? names.allSatisfy(isAllowed) : names.isWithin(globs)) else { return }
    refuse(
      [key, "device"], "name a light that the system's settings do not allow",
      globs.isEmpty ? "give the whole name of a built-in light" : "name one that matches \(globs.quoted)")
  }

  private mutating func keep(_ needed: [String], in list: [String], _ path: [String], _ violation: String) {
    if let refusal = Refusal(to: violation, unless: list, has: needed) {
      refuse(path, refusal.violation, refusal.remedy)
    }
  }

  /// Records a refusal at the offending key. A device's table inherits from the defaults, so the key may be
  /// in either place.
  private mutating func refuse(_ path: [String], _ violation: String, _ remedy: String) {
    let written = file[table + path] == nil ? path : table + path
    let node = file[written] ?? file[written.dropLast()]
    let refusal = Refusal(to: violation, remedy).problem(with: written, at: node?.keyPosition ?? .start)
    if !refusals.contains(refusal) { refusals.append(refusal) }
  }
}

extension Profile {
  /// Whether any of the system's enabled gestures can press keys. Volume gestures count, because they fall
  /// back to the volume keys.
  fileprivate var mayPressKeys: Bool {
    bindings.contains { $0.isEnabled && !$0.isPersonal && !$0.action.keys.isEmpty }
  }
}

extension Binding {
  /// Returns whether this binding equals `other`, apart from being enabled and where it is active.
  private func actsLike(_ other: Binding) -> Bool {
    var moved = self
    (moved.isEnabled, moved.scope) = (other.isEnabled, other.scope)
    return moved == other
  }

  fileprivate func isNarrowing(_ other: Binding) -> Bool {
    actsLike(other) && (other.isEnabled || !isEnabled) && scope.only.isWithin(other.scope.only)
      && other.scope.except.allSatisfy(scope.except.contains)
      && [nil, scope.device].contains(other.scope.device)
  }
}
