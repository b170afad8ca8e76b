import Config
import Linux
import Wire

final class GNOME: Desktop {
  private static let shell = "org.gnome.Shell"
  /// Only GNOME 49 and later own this name, and they do not notice a write to sysfs.
  private static let shellBrightness = "org.gnome.Shell.Brightness"
  private static let mutter = Endpoint("org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig")

  let indicator = AgentConfig.Indicator.none
  private let bus: any MessageBus

  init(_ bus: any MessageBus) {
    self.bus = bus
    for name in [Self.shell, Self.shellBrightness] { bus.follow(name) }
  }

  var isPresent: Bool { bus.isOwned(Self.shell) }

  /// The shell takes no outside indicator, and its tray would only fill with notifications that show no level.
  func show(_ level: Level, done: @escaping () -> Void) { done() }

  /// Mutter uses the panel's own levels, so the panel is the monitor with the same maximum.
  func adopt(_ level: Level) {
    guard bus.isOwned(Self.shellBrightness) else { return }
    bus.property("Backlight", of: Self.mutter) { [bus] state in
      let monitors = state?.list.last?.list ?? []
      let panel = monitors.first { $0["active"] != .flag(false) && $0["max"]?.int == level.maximum }
      guard let serial = state?.list.first?.int, let panel, let connector = panel["connector"] else { return }
      bus.call(
        Self.mutter, "SetBacklight",
        [.unsigned(UInt32(clamping: serial)), connector, .int(max(level.value, panel["min"]?.int ?? 0))])
    }
  }
}
