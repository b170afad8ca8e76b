import Config
import Lights
import Linux
import Wire

/// The adapter for KDE Plasma, which shows levels in plasmashell's indicator and sets the brightness through
/// PowerDevil.
final class Plasma: DesktopIndicator, DesktopBrightness {
  private static let shell = Endpoint("org.kde.plasmashell", "/org/kde/osdService", "org.kde.osdService")

  let indicator = AgentConfig.Indicator.plasma
  private let bus: any MessageBus
  private let powerDevil: PowerDevil

  init(_ bus: any MessageBus, _ scheduler: any Scheduler) throws(SystemError) {
    self.bus = bus
    powerDevil = try PowerDevil(bus, scheduler)
  }

  var isPresent: Bool { bus.isOwned(Self.shell.service) }
  var brightness: (any Control)? { powerDevil.panel }

  var capabilities: AgentCapabilities {
    let monitors = powerDevil.monitors.compactMap {
      AgentCapabilities.Control($0.name, maximum: Light.desktop.maximum)
    }
    return AgentCapabilities(powerDevil.panel.map { _ in .panel }, controls: monitors)
  }

  func control(named name: String) -> (any Control)? { powerDevil.monitors.first { $0.name == name } }

  func start(onChange: @escaping () -> Void) {
    bus.follow(Self.shell.service)
    powerDevil.start(onChange: onChange)
  }

  func show(_ level: Level, done: @escaping (Bool) -> Void) {
    let method =
      level.isVolume ? "volumeChanged" : level.isKeyboard ? "keyboardBrightnessChanged" : "brightnessChanged"
    let arguments = [BusValue.int(level.percent)] + (level.isVolume ? [.int(100)] : [])
    bus.call(Self.shell, method, arguments) { done($0 != nil) }
  }

  /// Passes the final level to PowerDevil, because from Plasma 6.2 on KWin does not notice a write to sysfs.
  /// The indicator stays hidden, since the agent has already shown the level.
  func syncLevel(_ level: FinalLevel, showing: Bool) {
    powerDevil.panel?.set(level.value, outOf: level.panel.maximum, showing: false) { _ in }
  }
}
