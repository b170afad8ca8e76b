import Config
import Lights
import Linux
import Wire

/// GNOME Shell takes no indicator from outside, and from 49 on no brightness, so both go through gestured's
/// extension.
final class GNOME: Desktop {
  /// It owns the brightness up to GNOME 48.
  private static let powerDaemon = Endpoint(
    "org.gnome.SettingsDaemon.Power", "/org/gnome/SettingsDaemon/Power",
    "org.gnome.SettingsDaemon.Power.Screen")
  /// Only GNOME 49 and later own this name.
  private static let shellBrightness = "org.gnome.Shell.Brightness"

  let indicator = AgentConfig.Indicator.gnome
  private let bus: any MessageBus
  private let shellExtension: ShellExtension
  private let scale: ShellScale

  init(_ bus: any MessageBus, _ surroundings: any Surroundings) {
    self.bus = bus
    shellExtension = ShellExtension(bus, surroundings)
    scale = ShellScale(bus)
  }

  var isPresent: Bool { bus.isOwned(ShellExtension.manager.service) }
  var offer: AgentCapabilities { AgentCapabilities(scale.screen, levels: scale.levels, notice: shellExtension.notice) }
  var brightness: (any Control)? { scale }

  func start(onChange: @escaping () -> Void) {
    for name in [Self.powerDaemon.service, Self.shellBrightness] { bus.follow(name) }
    shellExtension.start(onChange: onChange)
    scale.start(onChange: onChange)
  }

  /// Without the extension it shows nothing, and gives way to nothing: the tray would only fill with
  /// notifications that have no bar.
  func show(_ level: Level, done: @escaping (Bool) -> Void) {
    guard bus.isOwned(ShellExtension.endpoint.service) else { return done(true) }
    let share = min(Double(level.value) / Double(level.maximum), 1)
    bus.call(ShellExtension.endpoint, "ShowLevel", [.text(level.icon), .double(share)]) { done($0 != nil) }
  }

  func adopt(_ level: FinalLevel, showing: Bool) {
    if scale.drives(level.panel) {
      scale.set(level.value, outOf: level.panel.maximum, showing: showing) { _ in }
    } else if bus.isOwned(Self.powerDaemon.service), !bus.isOwned(Self.shellBrightness),
      let percent = Self.percent(for: level)
    {
      // Its slider follows sysfs, but its automatic brightness starts only from a level that it was told.
      bus.set("Brightness", of: Self.powerDaemon, to: .int(percent))
    }
  }

  /// The power daemon takes whole percents and writes them back, so this one must not lie behind the drag.
  /// Nil if the gesture moved nothing, or went below the power daemon's range, where any percent would raise it.
  private static func percent(for level: FinalLevel) -> Int? {
    let maximum = level.panel.maximum
    // gsd_backlight_udev_init, and gsd_power_backlight_percentage_to_abs.
    let lowest = maximum < 99 && level.panel.type == "raw" ? 0 : max(maximum / 100, 1)
    guard let isRising = level.isRising, level.value >= lowest else { return nil }
    let excess = { (percent: Int) in lowest + (percent * (maximum - lowest) + 50) / 100 - level.value }
    let nearest = Int((Slider(from: lowest, to: maximum).position(of: Double(level.value)) * 100).rounded())
    if isRising, excess(nearest) < 0 { return min(nearest + 1, 100) }
    if !isRising, excess(nearest) > 0 { return max(nearest - 1, 0) }
    return nearest
  }
}
