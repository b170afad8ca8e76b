import Config
import Linux
import Wire

/// Any desktop with a notification daemon.
final class Notifications: Desktop {
  private static let server = Endpoint("org.freedesktop.Notifications", "/org/freedesktop/Notifications")
  /// Milliseconds for which a notification stays.
  private static let lifetime = 1500

  let indicator = AgentConfig.Indicator.notification
  /// The bus starts a daemon on demand, so its absence says nothing.
  let isPresent = true
  private let bus: any MessageBus
  private var lastID: UInt32 = 0

  init(_ bus: any MessageBus) { self.bus = bus }

  func show(_ level: Level, done: @escaping (Bool) -> Void) {
    // The id alone replaces the last one. mako 1.7 crashes if it also gets x-canonical-private-synchronous.
    let hints = BusValue.dictionary(["value": .int(level.percent), "transient": .flag(true)])
    let title = "\(level.isKeyboard ? "Keyboard light" : "Brightness") \(level.percent)%"
    let arguments = [
      .text("gestured"), .unsigned(lastID), .text(level.icon), .text(title), .text(""), .list([]), hints,
      .int(Self.lifetime),
    ]
    bus.call(Self.server, "Notify", arguments) { [self] in
      lastID = UInt32(clamping: $0?.first?.int ?? 0)
      done($0 != nil)
    }
  }
}
