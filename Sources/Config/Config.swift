import Gestures
import Lights
import Text

/// A checked config file.
package struct Config: Equatable, Sendable {
  /// The most gestures and device tables, and the most entries in a list.
  package static let tableLimit = 64

  package var settings = Settings()
  /// What the settings cost or cannot do.
  package var warnings: [Problem] = []

  /// What it was read from, without the system's keys that a personal file has left without a meaning.
  package private(set) var root = ConfigNode.empty

  /// The file without its comments.
  package var toml: String { root.toml }

  package init() {}

  /// `keyCodes` gives the code of each `KEY_` name. `otherKeys` are those of the file that others read.
  package init(_ root: ConfigNode, keyCodes: [String: UInt16], otherKeys: [String] = []) throws(ConfigError) {
    let file = TableReader(root)
    var profile = Profile()
    var ignored: [String] = []
    var remember = settings.remember
    var assumeUnlocked = settings.assumeUnlocked
    file.table("input") {
      Self.readInput($0, into: &profile)
      ignored = $0.texts("ignore", limit: Self.tableLimit)?.map(\.text) ?? []
      remember = $0.choice("remember") ?? remember
      assumeUnlocked = $0.choice("assume_unlocked") ?? assumeUnlocked
    }
    var writer = settings.writer
    file.readLevels(into: &profile) { writer = $0.choice("writer") ?? writer }
    settings.writer = writer
    var bindings = BindingsReader(keyCodes: keyCodes)
    bindings.read(file, into: &profile)
    settings.ignored = ignored
    settings.remember = remember
    settings.assumeUnlocked = assumeUnlocked
    settings.defaults = profile
    warnings = bindings.warnings(for: profile)

    file.tables("device", limit: Self.tableLimit) { table in
      var device = DeviceTable(name: table.name, match: "", kind: table.choice("kind"), profile: profile)
      device.match = table.text("match") ?? (table.has("kind") ? "*" : table.name)
      Self.readInput(table, into: &device.profile)
      if device.kind == .touchpad, table.has("rotation") {
        device.profile.padRotation = device.profile.rotation ?? .none
      }
      table.readLevels(into: &device.profile)
      bindings.override(from: table, in: &device.profile)
      device.ownGestures = root[["device", table.name, "gesture"]]?.members.map(\.key) ?? []
      table.warnOfMouse(on: device)
      table.warnOfIdleKeys(of: device, after: settings.deviceTables)
      settings.deviceTables.append(device)
      warnings += bindings.warnings(for: device.profile).filter { !warnings.contains($0) }
    }
    var pause = PauseRules()
    file.table("pause") {
      pause.applications = $0.applications("apps") ?? []
      pause.isInFullscreen = $0.flag("fullscreen") ?? false
    }
    settings.pause = pause
    file.refuseUnknownKeys(suggesting: otherKeys)
    guard file.problems.isEmpty else { throw ConfigError(file.problems) }
    file.warnOfIdleLight("backlight", profile.backlight, in: settings)
    file.warnOfIdleLight("keyboard_backlight", profile.keyboardBacklight, in: settings)
    file.warnOfIdleLight("volume", profile.volume, in: settings)
    warnings = (warnings + file.warnings).sorted { $0.position < $1.position }
    settings.applicationGlobs = settings.listedApplications
    settings.keys = Set(settings.actions.flatMap(\.keys))
    self.root = root.removingValues(at: file.obsoleteKeys)
  }

  private static func readInput(_ table: TableReader, into profile: inout Profile) {
    profile.suppress = table.flag("suppress") ?? profile.suppress
    let rotation: ScreenRotation?? = table.value("rotation", expecting: "\"auto\", 0, 90, 180 or 270") {
      value in
      if value.text?.lowercased() == "auto" { return .some(nil) }
      return ScreenRotation.allCases.first { Double($0.rawValue) == value.number(unit: "") }.map { .some($0) }
    }
    profile.rotation = rotation ?? profile.rotation
    if let delay = table.number("landing_delay", in: 0...250, unit: "ms", or: "auto") {
      profile.landingDelay = delay.map { .milliseconds($0) }
    }
    if let delay = table.whole("scroll_delay", in: 0...250, unit: "ms") {
      profile.thresholds.straggler = .milliseconds(delay)
    }
  }
}
