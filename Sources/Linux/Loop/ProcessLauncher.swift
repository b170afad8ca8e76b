import CLinux
import Glibc

/// Starts programs: the event loop, or a stand-in in a test.
package protocol ProcessLauncher: AnyObject {
  /// Starts a program with no shell, no input, and no signal blocked or ignored. `onExit` is told whether it
  /// succeeded when it ends, unless the result has been released by then.
  func launch(_ arguments: [String], adding variables: [String: String], onExit: @escaping (Bool) -> Void)
    throws(SystemError) -> any Child
}

/// A program that has been started.
package protocol Child: AnyObject {
  func kill()
}

extension EventLoop: ProcessLauncher {
  package func launch(
    _ arguments: [String], adding variables: [String: String], onExit: @escaping (Bool) -> Void
  )
    throws(SystemError) -> any Child
  {
    Self.block(SIGCHLD)
    let id = try Process.spawn(arguments, adding: variables)
    // The status is the exit code, or else the number of a signal.
    let onDetail = { (detail: UnsafeRawPointer?) in
      onExit(detail?.load(as: siginfo_t.self)._sifields._sigchld.si_status == 0)
    }
    return try EventSource("wait for \(arguments.first ?? "")", withDetail: onDetail) { source, context in
      sd_event_add_child(
        handle, &source, id, WEXITED, { _, detail, context in EventSource.fire(context, with: detail) },
        context)
    }
  }
}

extension EventSource: Child {
  package func kill() { sd_event_source_send_child_signal(handle, SIGKILL, nil, 0) }
}
