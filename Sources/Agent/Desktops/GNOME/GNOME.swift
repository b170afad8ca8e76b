import Config
import Lights
import Linux
import Wire

/// The adapter for GNOME. GNOME Shell does not let other programs show its indicator, or from GNOME 49 on set
/// the brightness, so both go through gestured's Shell extension.
final class GNOME: DesktopIndicator, DesktopBrightness {
  static let screenShield = Endpoint(
    "org.gnome.Shell.ScreenShield", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver")
  /// The power plugin of gnome-settings-daemon, which owns the brightness up to GNOME 48.
  private static let powerDaemon = Endpoint(
    "org.gnome.SettingsDaemon.Power", "/org/gnome/SettingsDaemon/Power",
    "org.gnome.SettingsDaemon.Power.Screen")
  /// A bus name that only GNOME 49 and later own, and that therefore identifies those releases.
  private static let shellBrightnessName = "org.gnome.Shell.Brightness"

  let indicator = AgentConfig.Indicator.gnome
  private let bus: any MessageBus
  private let shellExtension: ShellExtension
  private let shellBrightness: ShellBrightness

  init(_ bus: any MessageBus, _ environment: any SessionEnvironment) {
    self.bus = bus
    shellExtension = ShellExtension(bus, environment)
    shellBrightness = ShellBrightness(bus)
  }

  var isPresent: Bool { shellExtension.isShellRunning }
  var capabilities: AgentCapabilities {
    AgentCapabilities(shellBrightness.screen, levels: shellBrightness.levels, notice: shellExtension.notice)
  }
  var brightness: (any Control)? { shellBrightness }

  func start(onChange: @escaping () -> Void) {
    for name in [Self.powerDaemon.service, Self.shellBrightnessName] { bus.follow(name) }
    shellExtension.start(onChange: onChange)
    shellBrightness.start(onChange: onChange)
  }

  /// Shows the level through the extension. Without the extension, the call shows nothing but reports
  /// success, because falling back to notifications would only fill GNOME's tray with messages that have no
  /// bar.
  func show(_ level: Level, done: @escaping (Bool) -> Void) {
    guard bus.isOwned(ShellExtension.endpoint.service) else { return done(true) }
    bus.call(ShellExtension.endpoint, "ShowLevel", [.text(level.icon), .double(level.fraction)]) {
      done($0 != nil)
    }
  }

  func syncLevel(_ level: FinalLevel, showing: Bool) {
    if shellBrightness.drives(level.panel) {
      shellBrightness.set(level.value, outOf: level.panel.maximum, showing: showing) { _ in }
    } else if bus.isOwned(Self.shellBrightnessName) {
      shellExtension.askForLoginIfNeeded()
    } else if bus.isOwned(Self.powerDaemon.service),
      let percent = level.percent(from: Self.lowestLevel(of: level.panel))
    {
      // The power daemon's slider follows sysfs, but its automatic brightness starts only from a level that
      // was set over D-Bus.
      bus.set("Brightness", of: Self.powerDaemon, to: .int(percent))
    }
  }

  /// Returns the level that the power daemon calls 0%, as in its `gsd_backlight_udev_init`.
  private static func lowestLevel(of panel: Light) -> Int {
    panel.maximum < 99 && panel.type == "raw" ? 0 : max(panel.maximum / 100, 1)
  }
}
