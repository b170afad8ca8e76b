import Gestures
import Lights
import Text

/// A checked config file.
package struct Config: Sendable {
  /// The most gestures and device tables, and the most entries in a list.
  package static let tableLimit = 64

  package var settings = Settings()
  /// What the settings cost or cannot do.
  package var warnings: [Problem] = []

  /// The file without its comments.
  package var toml = ""

  package init() {}

  /// `keyCodes` gives the code of each `KEY_` name.
  package init(_ root: ConfigNode, keyCodes: [String: UInt16]) throws(ConfigError) {
    let file = TableReader(root)
    var profile = Profile()
    var ignored: [String] = []
    var remember = settings.remember
    file.table("input") {
      Self.readInput($0, into: &profile)
      ignored = $0.texts("ignore", limit: Self.tableLimit)?.map(\.text) ?? []
      remember = $0.choice("remember") ?? remember
    }
    var writer = settings.writer
    Self.readLights(file, into: &profile) { writer = $0.choice("writer") ?? writer }
    settings.writer = writer
    var bindings = BindingsReader(keyCodes: keyCodes)
    bindings.read(file, into: &profile)
    settings.ignored = ignored
    settings.remember = remember
    settings.defaults = profile
    warnings = bindings.warnings(for: profile)

    file.tables("device", limit: Self.tableLimit) { table in
      var device = DeviceTable(name: table.name, match: "", kind: table.choice("kind"), profile: profile)
      device.match = table.text("match") ?? (table.has("kind") ? "*" : table.name)
      Self.readInput(table, into: &device.profile)
      if device.kind == .touchpad, table.has("rotation") {
        device.profile.padRotation = device.profile.rotation ?? .none
      }
      Self.readLights(table, into: &device.profile)
      bindings.override(from: table, in: &device.profile)
      table.warnOfIdleKeys(of: device)
      settings.deviceTables.append(device)
      warnings += bindings.warnings(for: device.profile).filter { !warnings.contains($0) }
    }
    file.refuseUnknownKeys()
    guard file.problems.isEmpty else { throw ConfigError(file.problems) }
    file.warnOfIdleLight("backlight", profile.backlight, in: settings)
    file.warnOfIdleLight("keyboard_backlight", profile.keyboardBacklight, in: settings)
    warnings = (warnings + file.warnings).sorted { $0.position < $1.position }
    toml = root.toml
  }

  private static func readInput(_ table: TableReader, into profile: inout Profile) {
    profile.suppress = table.flag("suppress") ?? profile.suppress
    let rotation: ScreenRotation?? = table.value("rotation", expecting: "\"auto\", 0, 90, 180 or 270") {
      value in
      if value.text?.lowercased() == "auto" { return .some(nil) }
      return ScreenRotation.allCases.first { Double($0.rawValue) == value.number(unit: "") }.map { .some($0) }
    }
    profile.rotation = rotation ?? profile.rotation
    if let delay = table.whole("landing_delay", in: 0...60, unit: "ms") {
      profile.landingDelay = .milliseconds(delay)
    }
    if let delay = table.whole("scroll_delay", in: 0...250, unit: "ms") {
      profile.thresholds.straggler = .milliseconds(delay)
    }
  }

  private static func readLights(
    _ parent: TableReader, into profile: inout Profile, restOfBacklight: (TableReader) -> Void = { _ in }
  ) {
    parent.table("backlight") {
      read($0, into: &profile.backlight)
      restOfBacklight($0)
    }
    parent.table("keyboard_backlight") { read($0, into: &profile.keyboardBacklight) }
  }

  private static func read(_ table: TableReader, into light: inout LightSettings) {
    if let device = table.text("device") { light.device = device.lowercased() == "auto" ? nil : device }
    light.minimum = table.number("min", in: 0...100, unit: "%") ?? light.minimum
    light.maximum = table.number("max", in: 0...100, unit: "%") ?? light.maximum
    light.curve = table.choice("curve") ?? light.curve
    guard light.minimum >= light.maximum else { return }
    let relation = light.minimum > light.maximum ? "is above" : "equals"
    table.complain(
      about: table.has("min") ? "min" : "max",
      "min (\(light.minimum.plain)%) \(relation) max (\(light.maximum.plain)%); lower min or raise max")
  }
}
