import Linux
import Wire

/// Detects a locked screen by asking a screen saver on the session bus. A screen saver is also active while
/// the screen is only blanked, and that counts as a lock.
final class ScreenSaver: LockSource {
  /// The bus name that Plasma and light-locker share. light-locker is active only while the screen is
  /// blanked, so its lock is detected through its greeter or its window instead.
  static let shared = Endpoint("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver")

  private let bus: any MessageBus
  private let endpoint: Endpoint

  init(_ bus: any MessageBus, _ endpoint: Endpoint) {
    self.bus = bus
    self.endpoint = endpoint
  }

  func followLock(onChange: @escaping () -> Void) -> Bool {
    bus.follow(endpoint.service, onChange: onChange)
    bus.onSignal(from: endpoint.service, matching: "member='ActiveChanged'") { _ in onChange() }
    return true
  }

  /// Asks the screen saver only if it is running, because a stopped screen saver locks nothing and a call
  /// would start it. Cinnamon's screen saver exits after 30 s without use.
  func checkLock(reply: @escaping (LockState?) -> Void) {
    guard bus.isOwned(endpoint.service) else { return reply(nil) }
    bus.call(endpoint, "GetActive", []) { [endpoint] answer in
      switch answer?.first {
      case .flag(let isActive): reply(isActive ? .locked : nil)
      // GNOME and hypridle own the shared name only to take inhibitors, and refuse this call.
      default: reply(endpoint == Self.shared ? nil : .unknown)
      }
    }
  }
}
