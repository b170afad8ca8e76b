import Gestures
import Linux
import X11

/// Notices the end of the agent's display. Many desktops stop no user unit at logout, and an agent that stayed
/// would give the next login's commands a display that has gone.
package final class DisplayWatch {
  /// How long a Wayland compositor that has crashed gets to come back on the same socket, as KWin does.
  private static let restartTime = Duration.seconds(1)

  private let surroundings: any Surroundings
  private let scheduler: any Scheduler
  private var connection: AnyObject?
  private var reconnection: (any Timer)?

  /// `onEnd` is never called if there is no display to begin with.
  package init(_ surroundings: any Surroundings, _ scheduler: any Scheduler, onEnd: @escaping () -> Void)
    throws(SystemError)
  {
    self.surroundings = surroundings
    self.scheduler = scheduler
    if let display = surroundings.waylandDisplay {
      let path =
        display.hasPrefix("/") ? display : "\(surroundings.variable("XDG_RUNTIME_DIR") ?? "")/\(display)"
      reconnection = try scheduler.timer { [unowned self] in
        connect(to: path)
        if connection == nil { onEnd() }
      }
      connect(to: path)
    } else if surroundings.variable("DISPLAY") != nil {
      connection = surroundings.openDisplay { if $0 == .closed { onEnd() } }
    }
  }

  /// A compositor sends nothing to a client that asks for nothing.
  private func connect(to path: String) {
    connection = surroundings.connect(to: path) {
      $0.removeAll()
    } onClose: { [unowned self] _ in
      reconnection?.due = scheduler.now + Self.restartTime
    }
  }
}
