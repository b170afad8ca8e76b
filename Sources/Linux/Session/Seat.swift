import CLinux
import Glibc

/// Who is at the machine's own seat, as logind tells it.
package final class Seat {
  package struct Session: Equatable, Sendable {
    package let id: String
    package let user: uid_t
    package let isGreeter: Bool

    package init(id: String, user: uid_t, isGreeter: Bool) {
      self.id = id
      self.user = user
      self.isGreeter = isGreeter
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
    var (id, kind): (UnsafeMutablePointer<CChar>?, UnsafeMutablePointer<CChar>?)
    var user: uid_t = 0
    defer { for text in [id, kind] { free(text) } }
    guard sd_seat_get_active(name, &id, &user) >= 0, let session = String(nullable: id) else { return nil }
    sd_session_get_class(session, &kind)
    return Session(id: session, user: user, isGreeter: String(nullable: kind)?.hasPrefix("user") != true)
  }
}
