import Gestures
import Linux
import X11

/// Detects that the agent's Wayland or X11 display has closed, so that the agent can exit. Many desktops do
/// not stop user units at logout, and a surviving agent would start the next login's commands with a display
/// that no longer exists.
package final class DisplayWatch {
  /// How long to wait for a crashed Wayland compositor to restart on the same socket, as KWin does.
  static let restartTime = Duration.seconds(1)

  private let environment: any SessionEnvironment
  private let scheduler: any Scheduler
  private var connection: AnyObject?
  private var reconnection: (any Timer)?

  /// Starts to watch the display. `onEnd` is never called if the session has no display to begin with.
  package init(_ environment: any SessionEnvironment, _ scheduler: any Scheduler, onEnd: @escaping () -> Void)
    throws(SystemError)
  {
    self.environment = environment
    self.scheduler = scheduler
    if let display = environment.waylandDisplay {
      let path =
        display.hasPrefix("/") ? display : "\(environment.variable("XDG_RUNTIME_DIR") ?? "")/\(display)"
      reconnection = try scheduler.timer { [unowned self] in
        connect(to: path)
        if connection == nil { onEnd() }
      }
      connect(to: path)
    } else if environment.variable("DISPLAY") != nil {
      connection = environment.openDisplay { if $0 == .closed { onEnd() } }
    }
  }

  /// Opens an idle connection that only detects the compositor's exit. A compositor sends nothing to a client
  /// that makes no requests.
  private func connect(to path: String) {
    connection = environment.connect(to: path) {
      $0.removeAll()
    } onClose: { [unowned self] _ in
      reconnection?.due = scheduler.now + Self.restartTime
    }
  }
}
