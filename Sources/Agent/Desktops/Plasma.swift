import Config
import Linux
import Wire

final class Plasma: Desktop {
  private static let shell = Endpoint("org.kde.plasmashell", "/org/kde/osdService", "org.kde.osdService")
  private static let powerDevil = Endpoint("org.kde.ScreenBrightness", "/org/kde/ScreenBrightness")
  /// The flag that keeps Plasma from showing its indicator once more.
  private static let quietly: UInt32 = 1

  let indicator = AgentConfig.Indicator.plasma
  private let bus: any MessageBus

  init(_ bus: any MessageBus) {
    self.bus = bus
    for name in [Self.shell.service, Self.powerDevil.service] { bus.follow(name) }
  }

  var isPresent: Bool { bus.isOwned(Self.shell.service) }

  func show(_ level: Level, done: @escaping () -> Void) {
    let method = level.isKeyboard ? "keyboardBrightnessChanged" : "brightnessChanged"
    bus.call(Self.shell, method, [.int(level.percent)]) { _ in done() }
  }

  /// From Plasma 6.2 on, PowerDevil does not notice a write to sysfs.
  func adopt(_ level: Level) {
    guard bus.isOwned(Self.powerDevil.service) else { return }
    bus.property("DisplaysDBusNames", of: Self.powerDevil) { [self] names in
      for name in names?.list.compactMap(\.text) ?? [] {
        let path = "\(Self.powerDevil.path)/\(name)"
        set(level, ifInternal: Endpoint(Self.powerDevil.service, path, "org.kde.ScreenBrightness.Display"))
      }
    }
  }

  private func set(_ level: Level, ifInternal display: Endpoint) {
    bus.property("IsInternal", of: display) { [bus] isInternal in
      guard isInternal == .flag(true) else { return }
      bus.property("MaxBrightness", of: display) {
        guard let maximum = $0?.int else { return }
        let value = (level.value * maximum + level.maximum / 2) / level.maximum
        bus.call(display, "SetBrightness", [.int(value), .unsigned(Self.quietly)])
      }
    }
  }
}
