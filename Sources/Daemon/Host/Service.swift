import Config
import Formats
import Gestures
import Glibc
import Linux
import Wire

/// Runs the daemon as a process: handles signals, writes the log, watches the config file and notifies
/// systemd.
package final class Service {
  package let host: DaemonHost
  private let loop: EventLoop
  private let configPath: String
  private var log: Log?
  private var signals: [EventSource] = []
  private var heartbeat: (any Timer)?
  private var watchers: [FileWatcher] = []

  package init(_ config: Config, from configPath: String, sysfs: Sysfs, isVerbose: Bool)
    throws(SystemError)
  {
    self.configPath = configPath
    loop = try EventLoop()
    host = try DaemonHost(config, mode: .service(isVerbose: isVerbose), sysfs: sysfs, on: loop)
    signal(SIGPIPE, SIG_IGN)
    for number in [SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGCONT, SIGTTOU] {
      signals.append(try loop.onSignal(number) { [unowned self] in handle(signal: number) })
    }
    let log = try Log()
    self.log = log
    host.log = { log.write($0.text, $0.priority) }
    host.narrate = { if $0.belongs(inDigest: false), let sentence = $0.sentence { log.write(sentence) } }
  }

  deinit { log?.finish() }

  package func start() throws(SystemError) {
    let report = { [unowned self] (error: SystemError) in
      host.post(.partFailed("\(error); reload the service after each edit"))
    }
    do {
      watchers.append(
        try FileWatcher(
          configPath, on: loop, onFailure: report, onChange: { [unowned self] in reload(isRequested: false) })
      )
      watchers.append(
        try FileWatcher(
          AllowedUsers.path, on: loop, onFailure: report, onChange: { [unowned self] in readAllowedUsers() }))
    } catch { report(error) }
    try host.start()
  }

  /// Runs the event loop until a signal ends the service.
  package func run() throws(SystemError) {
    try feedWatchdog()
    ServiceManager.notifyReady()
    try loop.run()
  }

  /// Notifies systemd's watchdog three times in each period. `sd_event_set_watchdog` is not used because it
  /// may wait for three quarters of the period, after which a slow hotplug would get the daemon killed.
  private func feedWatchdog() throws(SystemError) {
    guard let period = ServiceManager.watchdog else { return }
    heartbeat = try loop.timer { [unowned self] in
      ServiceManager.notifyAlive()
      heartbeat?.due = loop.now + period / 3
    }
    heartbeat?.due = loop.now
  }

  private func handle(signal: Int32) {
    switch signal {
    case SIGHUP:
      ServiceManager.notifyReloading()
      reload(isRequested: true)
      readAllowedUsers()
      ServiceManager.notifyReady()
    case SIGTSTP:
      host.post(.pause(true))
      raise(SIGSTOP)
    case SIGCONT: host.post(.pause(false))
    case SIGTTOU: break
    default: host.post(.terminate)
    }
  }

  private func readAllowedUsers() { host.post(.seat(.allowedUsersRead(AllowedUsers.read()))) }

  private func reload(isRequested: Bool) {
    do {
      let config = try ConfigFile.config(from: ConfigFile.root(at: configPath, mayBeMissing: true))
      host.post(.configRead(config, isRequested: isRequested))
    } catch { host.post(.configRejected(error.problems.map { $0.text(in: configPath) })) }
  }
}
