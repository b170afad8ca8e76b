import Config
import Daemon
import Glibc
import Linux

/// The daemon's nice value. The daemon runs ahead of ordinary programs, so that a busy machine does not make
/// the pointer stutter.
private let niceness: Int32 = -10

/// Runs the daemon, which is what `gestured` does without a subcommand.
func runDaemon(_ arguments: Arguments) throws {
  let source = ConfigSource(arguments)
  let config: Config
  do { config = try source.load() } catch {
    ServiceManager.notify(status: error.lines.first ?? "")
    throw error
  }
  var lock: Descriptor?
  do { lock = try RuntimeFolder.lock() } catch {
    // A user who may not create the runtime folder can still run a daemon without the lock, unless another
    // daemon is already running.
    guard error.code != EWOULDBLOCK, !RuntimeFolder.hasService else {
      throw Failure(
        .alreadyRunning,
        "another gestured is already running; stop it first (sudo systemctl stop gestured), or follow it with --dry-run"
      )
    }
  }
  if !ServiceManager.isPresent { setpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0, niceness) }
  let service = try Service(
    config, from: source.path, sysfs: arguments.sysfs, isVerbose: arguments.has(.verbose))
  try service.start()
  if !service.host.daemon.hasDevices, let denial = service.host.daemon.denial, !ServiceManager.isPresent {
    throw Failure(.permission, "\(denial); run it with sudo, or install the service")
  }
  try withExtendedLifetime(lock) { try service.run() }
}
