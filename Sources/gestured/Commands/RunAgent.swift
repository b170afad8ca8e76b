import Linux

/// Runs `gestured agent` by executing `gestured-agent`. The agent is a separate program so that the service
/// loads none of the desktop's libraries.
func runAgent(_ arguments: Arguments) throws {
  let program = (Files.resolve("/proc/self/exe")?.parentPath ?? "/usr/bin") + "/gestured-agent"
  let error = Process.become([program] + (arguments[.config].map { ["--config", $0] } ?? []))
  throw Failure(.unavailable, "\(error); install gestured again")
}
