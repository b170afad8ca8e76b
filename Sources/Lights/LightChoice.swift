import Text

/// Chooses the lights that a `LightSettings` value selects, and explains why each other light was not chosen.
package struct LightChoice: Equatable, Sendable {
  private let settings: LightSettings
  private let isLidClosed: Bool
  /// Every light of the wanted kind, best first.
  private let ranks: [LightRank]
  /// The lights that the settings select, whether or not they are usable now.
  private var selected: [LightRank] = []

  package init(_ settings: LightSettings, among lights: [Light], isLidClosed: Bool = false) {
    self.settings = settings
    self.isLidClosed = isLidClosed
    ranks = lights.filter { $0.kind == settings.kind }.map { LightRank($0, settings) }.sorted {
      $0.precedes($1)
    }
    selected = Array(select().prefix(LightSettings.groupLimit))
  }

  /// The backlight of the first built-in panel, which is also the one that a desktop chooses.
  package static func panel(among lights: [Light]) -> Light? {
    LightChoice(LightSettings(.backlight), among: lights).panels.first?.light
  }

  /// The kind of light that is chosen.
  package var kind: Light.Kind { settings.kind }

  /// The lights to change. The on-screen indicator shows the first light's level.
  package var members: [Light] { usable.map(\.light) }

  /// The first light that the settings select, usable now or not.
  package var best: Light? { selected.first?.light }

  /// The first light to move, if one is usable.
  package var light: Light? { usable.first?.light }

  /// A text that names each chosen light and the reason for the choice, or says why no light is usable and
  /// what to do.
  package var summary: String {
    if light != nil { return usable.map { "\($0.light.name) (\($0.reason))" }.joined(separator: ", ") }
    if let best, let obstacle = obstacle(to: best) { return "\(best.name) is not usable: \(obstacle)" }
    if let fault = ranks.first(where: { $0.light.maximum < 1 })?.light.fault {
      return "none usable: \(fault)"
    }
    if settings.excludesMonitors, let rank = ranks.first(where: { $0.light.isExternal && $0.isNamed }) {
      return "\(rank.light.name) is not usable: \(rank.reason)"
    }
    let folder = settings.kind == .backlight ? "/sys/class/backlight" : "/sys/class/leds"
    return settings.devices.isEmpty
      ? "none usable in \(folder)" : "none matches \(settings.namedDevices); see the names in \(folder)"
  }

  /// The reason why no light is usable, or nil if a light is usable.
  package var unavailableReason: String? { light == nil ? "\(settings.kind.rawValue): \(summary)" : nil }

  /// A line for each light that was passed over, with the reason.
  package var rejections: [String] {
    let summarized = light == nil ? Array(selected.prefix(1)) : usable
    return ranks.filter { !summarized.contains($0) }.map {
      "not chosen: \($0.light.name) (\(rejection(of: $0)))"
    }
  }

  /// Whether a monitor that an agent found would be selected.
  package var wantsMonitors: Bool {
    guard settings.kind == .backlight, !settings.excludesMonitors else { return false }
    guard settings.devices.isEmpty else { return settings.devices.contains(where: Self.mayNameMonitor) }
    return settings.screens == .all || settings.screens == .auto && !isPanelLit
  }

  private var usable: [LightRank] { selected.filter { obstacle(to: $0.light) == nil } }

  private var eligible: [LightRank] { ranks.filter { $0.place != nil } }

  /// One backlight interface for each built-in panel. Only the connector distinguishes two panels from two
  /// interfaces to the same panel.
  private var panels: [LightRank] {
    let builtIn = eligible.filter { !$0.light.isExternal && !$0.light.followsDesktop }
    var lit: [LightRank] = []
    for rank in builtIn where rank.light.panel != nil && !rank.light.isPanelOff {
      if !lit.contains(where: { $0.light.panel == rank.light.panel }) { lit.append(rank) }
    }
    // If the best interface is off or not writable, the next best does not replace it, because that one is
    // usually a dummy.
    return lit.count > 1 ? lit : Array(builtIn.prefix(1))
  }

  /// The external monitors. If the desktop controls any monitor, only the desktop's monitors are used,
  /// because the desktop would conflict with a second writer.
  private var monitors: [LightRank] {
    let all = eligible.filter(\.light.isExternal)
    let throughDesktop = all.filter { $0.light.route == .desktop }
    return throughDesktop.isEmpty ? all : throughDesktop
  }

  private var isPanelLit: Bool {
    panels.contains { !isHidden($0.light) && !$0.light.isPanelOff && !$0.light.isBypassed }
  }

  private func select() -> [LightRank] {
    switch (settings.kind, settings.screens) {
    case (.backlight, _) where !settings.devices.isEmpty: eligible
    case (.backlight, .builtIn): panels
    case (.backlight, .all): panels + monitors
    case (.backlight, .auto):
      panels.isEmpty || !isPanelLit && monitors.contains { $0.light.fault == nil } ? monitors : panels
    // Only the best-ranked lights are used, because a whole keyboard's light already changes the lights of
    // its keys.
    case _ where !settings.devices.isEmpty: eligible.filter { $0.place == eligible.first?.place }
    // A light without a fault is preferred, because an older UPower reaches only one of two keyboards'
    // lights.
    default:
      Array(
        (eligible.filter { $0.place == eligible.first?.place && $0.light.fault == nil } + eligible).prefix(1))
    }
  }

  private func rejection(of rank: LightRank) -> String {
    if selected.contains(rank) { return obstacle(to: rank.light) ?? rank.reason }
    guard rank.place != nil, settings.devices.isEmpty else { return rank.reason }
    if rank.light.followsDesktop { return "the desktop moves it with the first panel" }
    return rank.light.isExternal && settings.screens != .all
      ? "\(rank.reason); screens = \"all\" moves it too" : rank.reason
  }

  private func isHidden(_ light: Light) -> Bool { isLidClosed && light.route == .sysfs && !light.isExternal }

  private func obstacle(to light: Light) -> String? {
    if isHidden(light) { return "the lid is closed" }
    if light.isPanelOff { return "its panel is off" }
    if let fault = light.fault { return fault }
    if let configError = settings.configError { return configError }
    let scale = LevelScale(light, settings)
    guard scale.floor == scale.ceiling, !(light.isDark && scale.floor > 0) else { return nil }
    return light.maximum == 1
      ? "it can only be on or off" : "min and max leave it one level of \(light.maximum); widen them"
  }

  /// Returns whether a glob could match a monitor that an agent finds. The names of those monitors begin with
  /// `ddc-`.
  private static func mayNameMonitor(_ glob: String) -> Bool {
    let start = glob.lowercased().prefix { !"*?[".contains($0) }
    return start.hasPrefix("ddc-") || "ddc-".hasPrefix(start)
  }
}
