import CLinux
import Glibc

/// Reads from logind which session is active on `seat0`, the machine's own screen and input devices.
package final class Seat {
  /// A login session, as logind describes it.
  package struct Session: Equatable, Sendable {
    package let id: String
    package let user: uid_t
    package let isGreeter: Bool
    /// Whether the session is a text console. The user's desktop may be idle in the background meanwhile.
    package let isConsole: Bool
    /// Whether a display server is known to have the session's keyboard. Otherwise the kernel's console may have it,
    /// and would switch to another console for Alt+Left or Alt+F2.
    package let hasDisplayServer: Bool
    /// Whether the session's desktop is known to set logind's `LockedHint`. On other desktops, a hint of
    /// false means nothing.
    package let setsLockedHint: Bool

    package init(
      id: String, user: uid_t, isGreeter: Bool, isConsole: Bool, hasDisplayServer: Bool, setsLockedHint: Bool
    ) {
      self.hasDisplayServer = hasDisplayServer
      self.id = id
      self.user = user
      self.isGreeter = isGreeter
      self.isConsole = isConsole
      self.setsLockedHint = setsLockedHint
    }
  }

  package static let name = "seat0"

  /// The names that display managers give GNOME's and Plasma's sessions, in lower case.
  private static let hintingDesktops: Set<String> = [
    "gnome", "gnome-xorg", "gnome-wayland", "ubuntu", "kde", "plasma", "plasmawayland", "plasmax11",
  ]
  /// The prefixes of the names of GNOME Shell's and KWin's user units.
  private static let hintingUnits = ["org.gnome.Shell@", "plasma-kwin_"]

  private var monitors: [OpaquePointer] = []
  private var watches: [Watch] = []

  /// Calls `onChange` when `session` may have changed. Without logind, the seat stays empty.
  package init(on loop: EventLoop, onChange: @escaping () -> Void) throws(SystemError) {
    // Sessions are monitored too, because a change of a session's type, as when a desktop is started from a
    // console, does not touch the seat's file.
    for category in ["seat", "session"] {
      var made: OpaquePointer?
      sd_login_monitor_new(category, &made)
      guard let monitor = made else { continue }
      monitors.append(monitor)
      watches.append(
        try Watch(sd_login_monitor_get_fd(monitor), on: loop) {
          sd_login_monitor_flush(monitor)
          onChange()
        })
    }
  }

  deinit {
    watches = []
    for monitor in monitors { sd_login_monitor_unref(monitor) }
  }

  /// The session in the foreground, if there is one.
  package static var session: Session? {
    var user: uid_t = 0
    guard let id = text({ sd_seat_get_active(name, $0, &user) }) else { return nil }
    // A desktop that was started from a console may leave its session's type at "tty".
    let isPrimary = primarySession(of: user) == id
    let hasGraphicalType = ["wayland", "x11"].contains(text { sd_session_get_type(id, $0) })
    return Session(
      id: id, user: user, isGreeter: text { sd_session_get_class(id, $0) }?.hasPrefix("user") != true,
      isConsole: !isPrimary && !hasGraphicalType, hasDisplayServer: hasGraphicalType,
      setsLockedHint: namesHintingDesktop(id) || isPrimary && runsHintingDesktop(user))
  }

  /// The session to which logind assigns the programs that the user's service manager runs.
  package static func primarySession(of user: uid_t) -> String? { text { sd_uid_get_display(user, $0) } }

  /// Returns whether the session's desktop name is GNOME's or Plasma's. The whole name must match, since
  /// `gnome-flashback` and `ubuntu-budgie` are other desktops.
  private static func namesHintingDesktop(_ session: String) -> Bool {
    text { sd_session_get_desktop(session, $0) }.map { hintingDesktops.contains($0.lowercased()) } ?? false
  }

  /// Returns whether the user runs GNOME Shell or KWin, judged by the cgroup that each running unit has. This
  /// test is needed because neither GDM nor a login on a console gives logind a desktop name.
  private static func runsHintingDesktop(_ user: uid_t) -> Bool {
    Files.names(in: "/sys/fs/cgroup/user.slice/user-\(user).slice/user@\(user).service/session.slice")
      .contains { hintingUnits.contains(where: $0.hasPrefix) }
  }

  private static func text(_ ask: (UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>) -> Int32) -> String? {
    var text: UnsafeMutablePointer<CChar>?
    defer { free(text) }
    return ask(&text) >= 0 ? String(nullable: text) : nil
  }
}
