import Linux
import Text

/// Shows text messages to the user as desktop notifications. Each message replaces the previous one, and
/// stays for the desktop's default time.
final class MessageNotifier {
  private static let server = DesktopNotification.server.patiently
  private static let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;"]

  private let bus: any MessageBus
  private let notification: DesktopNotification

  init(_ bus: any MessageBus) {
    self.bus = bus
    notification = DesktopNotification(on: bus, at: Self.server)
  }

  /// Shows a message as plain text. A title is never parsed as markup. The body is escaped unless the server
  /// says that it lacks markup, because such a server would show the entities literally.
  func show(_ title: String, _ body: String) {
    let plain = body.split(separator: "\n").map { String($0).printable }.joined(separator: "\n")
    bus.call(Self.server, "GetCapabilities", []) { [self] reply in
      let isMarkup = reply?.first?.list.contains(.text("body-markup")) != false
      let text = isMarkup ? plain.unicodeScalars.map { Self.entities[$0] ?? String($0) }.joined() : plain
      // Plasma does not show new content for a notification whose popup has expired.
      notification.close()
      notification.show(icon: "input-touchpad-symbolic", title: title.printable, body: text)
    }
  }
}
