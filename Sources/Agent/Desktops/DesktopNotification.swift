import Linux

/// A single freedesktop.org notification. Each call of `show` replaces the previous content instead of adding
/// another notification.
final class DesktopNotification {
  static let server = Endpoint("org.freedesktop.Notifications", "/org/freedesktop/Notifications")

  private let bus: any MessageBus
  private let server: Endpoint
  private var id: UInt32 = 0

  init(on bus: any MessageBus, at server: Endpoint = server) {
    self.bus = bus
    self.server = server
  }

  /// Removes the notification, so that the next call of `show` opens a new one.
  func close() {
    if id != 0 { bus.call(server, "CloseNotification", [.unsigned(id)]) }
    id = 0
  }

  /// Shows the notification. `lifetime` is in milliseconds, and -1 lets the desktop choose.
  func show(
    icon: String, title: String, body: String = "", hints: BusValue = .dictionary([:]), lifetime: Int = -1,
    done: @escaping (Bool) -> Void = { _ in }
  ) {
    let arguments: [BusValue] = [
      .text("gestured"), .unsigned(id), .text(icon), .text(title), .text(body), .list([]), hints,
      .int(lifetime),
    ]
    bus.call(server, "Notify", arguments) { [self] in
      id = UInt32(clamping: $0?.first?.int ?? 0)
      done($0 != nil)
    }
  }
}
