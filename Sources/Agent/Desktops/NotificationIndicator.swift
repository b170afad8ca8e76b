import Config
import Linux
import Wire

/// Shows the level as a notification, which works on any desktop that has a notification daemon.
final class NotificationIndicator: DesktopIndicator {
  /// How long a notification stays on screen, in milliseconds.
  private static let lifetime = 1500

  let indicator = AgentConfig.Indicator.notification
  /// The indicator always counts as present, because D-Bus starts a notification daemon on demand.
  let isPresent = true
  private let notification: DesktopNotification

  init(_ bus: any MessageBus) { notification = DesktopNotification(on: bus) }

  func show(_ level: Level, done: @escaping (Bool) -> Void) {
    // The notification's id is enough to replace the previous one. mako 1.7 crashes if it also gets the hint
    // x-canonical-private-synchronous.
    let hints = BusValue.dictionary(["value": .int(level.percent), "transient": .flag(true)])
    let title = "\(level.title) \(level.percent)%"
    notification.show(icon: level.icon, title: title, hints: hints, lifetime: Self.lifetime, done: done)
  }
}
