import CLinux
import Glibc

/// Something that can start programs. The event loop implements this, and tests use a stand-in.
package protocol ProcessLauncher: AnyObject {
  /// Starts a program with no shell, no input, and no signal blocked or ignored. `onExit` is called when the
  /// program ends, unless the returned child has been released by then.
  func launch(_ arguments: [String], adding variables: [String: String], onExit: @escaping (Ending) -> Void)
    throws(SystemError) -> any Child
}

/// How a child process ended: with an exit status, or killed by a signal.
package enum Ending: Equatable, Sendable {
  case status(Int32)
  case signal(Int32)

  package static let success = Ending.status(0)
}

/// A child process that has been started, and can be killed.
package protocol Child: AnyObject {
  var processID: Int32 { get }

  func kill()
}

extension EventLoop: ProcessLauncher {
  package func launch(
    _ arguments: [String], adding variables: [String: String], onExit: @escaping (Ending) -> Void
  ) throws(SystemError) -> any Child {
    try launch(arguments, adding: variables, output: nil, onExit: onExit)
  }

  /// Starts a program and captures its standard output. `onExit` gets the first 64 KiB of that output, or nil
  /// if the program failed.
  package func launch(_ arguments: [String], reading onExit: @escaping (String?) -> Void) throws(SystemError)
    -> any Child
  {
    let output = try Descriptor.inMemory()
    return try launch(arguments, adding: [:], output: output.number) { ending in
      let bytes = try? output.contents(limit: 1 << 16)
      onExit(ending == .success ? bytes.map { String(decoding: $0, as: UTF8.self) } : nil)
    }
  }

  private func launch(
    _ arguments: [String], adding variables: [String: String], output: Int32?,
    onExit: @escaping (Ending) -> Void
  ) throws(SystemError) -> any Child {
    Self.block(SIGCHLD)
    let id = try Process.spawn(arguments, adding: variables, output: output)
    let onDetail = { (detail: UnsafeRawPointer?) in
      let child = detail?.load(as: siginfo_t.self) ?? siginfo_t()
      let number = child._sifields._sigchld.si_status
      onExit(child.si_code == CLD_EXITED ? .status(number) : .signal(number))
    }
    return try EventSource("wait for \(arguments.first ?? "")", onDetail) { source, context in
      sd_event_add_child(
        handle, &source, id, WEXITED, { _, detail, context in EventSource.fire(context, with: detail) },
        context)
    }
  }
}

extension EventSource: Child {
  package var processID: Int32 {
    var id: pid_t = -1
    sd_event_source_get_child_pid(handle, &id)
    return id
  }

  package func kill() { sd_event_source_send_child_signal(handle, SIGKILL, nil, 0) }
}
