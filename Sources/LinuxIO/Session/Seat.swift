import CLinux
import Glibc

/// Who is at the machine's own seat, as logind tells it.
package final class Seat {
  package static let name = "seat0"

  /// The session in the foreground, if there is one.
  package private(set) var session: (id: String, user: uid_t, isGreeter: Bool)?
  private var monitor: OpaquePointer?
  private var watch: EventLoop.Watch?

  /// Without logind, the seat stays empty.
  package init(on loop: EventLoop, onChange: @escaping () -> Void) {
    sd_login_monitor_new("seat", &monitor)
    if let monitor {
      watch = loop.watch(sd_login_monitor_get_fd(monitor)) { [unowned self] in
        sd_login_monitor_flush(monitor)
        let before = session?.id
        read()
        if session?.id != before { onChange() }
      }
    }
    read()
  }

  deinit {
    watch = nil
    sd_login_monitor_unref(monitor)
  }

  private func read() {
    var (id, kind): (UnsafeMutablePointer<CChar>?, UnsafeMutablePointer<CChar>?)
    var user: uid_t = 0
    defer { for text in [id, kind] { free(text) } }
    guard sd_seat_get_active(Self.name, &id, &user) >= 0, let name = String(nullable: id) else {
      session = nil
      return
    }
    sd_session_get_class(name, &kind)
    session = (name, user, String(nullable: kind)?.hasPrefix("user") != true)
  }
}
