import Engine
import Glibc
import LinuxIO

/// Ahead of ordinary programs, so that a busy machine does not make the pointer stutter.
private let niceness: Int32 = -10

func runDaemon(_ arguments: Arguments) throws {
  let source = ConfigSource(arguments)
  let settings: Settings
  do { settings = try source.load().settings } catch {
    ServiceManager.notify(status: error.lines.first ?? "")
    throw error
  }
  var lock: Descriptor?
  do { lock = try RuntimeFolder.lock() } catch {
    // A user who may not make the folder can still run a daemon, unless there is one to talk to already.
    guard error.code != EWOULDBLOCK, (try? Connection(to: RuntimeFolder.socket, on: EventLoop())) == nil
    else {
      throw Failure(
        .alreadyRunning,
        "another gestured is already running; stop it first (sudo systemctl stop gestured), or follow it with --dry-run"
      )
    }
  }
  if !ServiceManager.isPresent { setpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0, niceness) }
  let daemon = try Daemon(arguments, source: source, settings: settings)
  try withExtendedLifetime(lock) { try daemon.run() }
}
