import Config
import Lights
import Linux
import Wire

final class Plasma: Desktop {
  private static let shell = Endpoint("org.kde.plasmashell", "/org/kde/osdService", "org.kde.osdService")

  let indicator = AgentConfig.Indicator.plasma
  private let bus: any MessageBus
  private let powerDevil: PowerDevil
  private let deviceSettings: KWinDeviceSettings

  init(_ bus: any MessageBus, _ scheduler: any Scheduler, _ surroundings: any Surroundings)
    throws(SystemError)
  {
    self.bus = bus
    powerDevil = try PowerDevil(bus, scheduler)
    deviceSettings = KWinDeviceSettings(bus, surroundings)
  }

  var isPresent: Bool { bus.isOwned(Self.shell.service) }
  var offer: Offer { Offer(powerDevil.screen) }
  var brightness: (any Control)? { powerDevil }

  func start(onChange: @escaping () -> Void) {
    bus.follow(Self.shell.service)
    powerDevil.start(onChange: onChange)
    deviceSettings.start()
  }

  func show(_ level: Level, done: @escaping (Bool) -> Void) {
    let method = level.isKeyboard ? "keyboardBrightnessChanged" : "brightnessChanged"
    bus.call(Self.shell, method, [.int(level.percent)]) { done($0 != nil) }
  }

  /// From Plasma 6.2 on, KWin does not notice a write to sysfs. The level has been shown already.
  func adopt(_ level: FinalLevel, showing: Bool) {
    guard powerDevil.screen == .panel else { return }
    powerDevil.set(level.value, outOf: level.panel.maximum, showing: false) { _ in }
  }
}
