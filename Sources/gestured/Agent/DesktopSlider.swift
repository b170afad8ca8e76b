import LinuxIO

/// Tells the new level to the desktops that do not notice a write to sysfs: Plasma 6.2 and GNOME 49 on.
final class DesktopSlider {
  private static let powerDevil = Bus.Endpoint("org.kde.ScreenBrightness", "/org/kde/ScreenBrightness")
  /// The flag that keeps Plasma from showing its indicator once more.
  private static let quietly: UInt32 = 1
  /// Only GNOME 49 and later own this name.
  private static let shellBrightness = "org.gnome.Shell.Brightness"
  private static let mutter = Bus.Endpoint(
    "org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig")

  private let bus: Bus

  init(_ bus: Bus) {
    self.bus = bus
    for name in [Self.powerDevil.service, Self.shellBrightness] { bus.follow(name) }
  }

  func move(to level: Level) {
    guard !level.isExternal else { return }
    if bus.owned.contains(Self.powerDevil.service) { tellPlasma(level) }
    if bus.owned.contains(Self.shellBrightness) { tellGNOME(level) }
  }

  private func tellPlasma(_ level: Level) {
    bus.property("DisplaysDBusNames", of: Self.powerDevil) { [bus] names in
      for name in names?.list.compactMap(\.text) ?? [] {
        let display = Bus.Endpoint(
          Self.powerDevil.service, "/org/kde/ScreenBrightness/\(name)", "org.kde.ScreenBrightness.Display")
        bus.property("IsInternal", of: display) { isInternal in
          guard isInternal == .flag(true) else { return }
          bus.property("MaxBrightness", of: display) {
            guard let maximum = $0?.int else { return }
            bus.call(
              display, "SetBrightness",
              [.int((level.value * maximum + level.maximum / 2) / level.maximum), .unsigned(Self.quietly)])
          }
        }
      }
    }
  }

  /// Mutter uses the panel's own levels, so the panel is the monitor with the same maximum.
  private func tellGNOME(_ level: Level) {
    bus.property("Backlight", of: Self.mutter) { [bus] state in
      let monitors = state?.list.last?.list ?? []
      guard let serial = state?.list.first?.int,
        let panel = monitors.first(where: { $0["active"] != .flag(false) && $0["max"]?.int == level.maximum }
        ), let connector = panel["connector"]
      else { return }
      bus.call(
        Self.mutter, "SetBacklight",
        [.unsigned(UInt32(clamping: serial)), connector, .int(max(level.value, panel["min"]?.int ?? 0))])
    }
  }
}
