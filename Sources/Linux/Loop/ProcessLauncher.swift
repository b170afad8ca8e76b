import CLinux
import Glibc

/// Starts programs: the event loop, or a stand-in in a test.
package protocol ProcessLauncher: AnyObject {
  /// Starts a program with no shell, no input, and no signal blocked or ignored. `onExit` is told whether it
  /// succeeded, unless the result has been released by then.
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
    let onStatus = { (details: UnsafeRawPointer?) in
      onExit(details?.load(as: siginfo_t.self)._sifields._sigchld.si_status == 0)
    }
    return try EventSource("wait for \(arguments.first ?? "")", withDetail: onStatus) { source, context in
      sd_event_add_child(
        handle, &source, id, WEXITED, { _, details, context in EventSource.fire(context, with: details) },
        context)
    }
  }
}

extension EventSource: Child {
  package func kill() { sd_event_source_send_child_signal(handle, SIGKILL, nil, 0) }
}
