import CLinux
import Glibc

/// Who is at the machine's own seat, as logind tells it.
package final class Seat {
  package struct Session: Equatable, Sendable {
    package let id: String
    package let user: uid_t
    package let isGreeter: Bool
    /// Whether it is a text console, behind which the user's desktop may lie idle.
    package let isConsole: Bool

    package init(id: String, user: uid_t, isGreeter: Bool, isConsole: Bool = false) {
      self.id = id
      self.user = user
      self.isGreeter = isGreeter
      self.isConsole = isConsole
    }
  }

  package static let name = "seat0"

  private var monitor: OpaquePointer?
  private var watch: Watch?

  /// Calls `onChange` when `session` may have changed. Without logind, the seat stays empty.
  package init(on loop: EventLoop, onChange: @escaping () -> Void) throws(SystemError) {
    sd_login_monitor_new("seat", &monitor)
    guard let monitor else { return }
    watch = try Watch(sd_login_monitor_get_fd(monitor), on: loop) {
      sd_login_monitor_flush(monitor)
      onChange()
    }
  }

  deinit {
    watch = nil
    sd_login_monitor_unref(monitor)
  }

  /// The session in the foreground, if there is one.
  package static var session: Session? {
    var user: uid_t = 0
    guard let id = text({ sd_seat_get_active(name, $0, &user) }) else { return nil }
    // A desktop that was started from a console may leave its session's type at "tty".
    let isGraphical =
      ["wayland", "x11"].contains(text { sd_session_get_type(id, $0) })
      || text { sd_uid_get_display(user, $0) } == id
    return Session(
      id: id, user: user, isGreeter: text { sd_session_get_class(id, $0) }?.hasPrefix("user") != true,
      isConsole: !isGraphical)
  }

  private static func text(_ ask: (UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>) -> Int32) -> String? {
    var text: UnsafeMutablePointer<CChar>?
    defer { free(text) }
    return ask(&text) >= 0 ? String(nullable: text) : nil
  }
}
