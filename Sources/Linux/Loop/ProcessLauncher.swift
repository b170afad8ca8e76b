import CLinux
import Glibc

/// Starts programs: the event loop, or a stand-in in a test.
package protocol ProcessLauncher: AnyObject {
  /// Starts a program with no shell, no input, and no signal blocked or ignored. `onExit` is called when it
  /// ends, unless the result has been released by then.
  func launch(_ arguments: [String], adding variables: [String: String], onExit: @escaping () -> Void)
    throws(SystemError) -> any Child
}

/// A program that has been started.
package protocol Child: AnyObject {
  func kill()
}

extension EventLoop: ProcessLauncher {
  package func launch(
    _ arguments: [String], adding variables: [String: String], onExit: @escaping () -> Void
  )
    throws(SystemError) -> any Child
  {
    Self.block(SIGCHLD)
    let id = try Process.spawn(arguments, adding: variables)
    return try EventSource("wait for \(arguments.first ?? "")", onExit) { source, context in
      sd_event_add_child(
        handle, &source, id, WEXITED, { _, _, context in EventSource.fire(context) },
        context)
    }
  }
}

extension EventSource: Child {
  package func kill() { sd_event_source_send_child_signal(handle, SIGKILL, nil, 0) }
}
