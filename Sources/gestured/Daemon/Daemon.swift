import Engine
import Glibc
import LinuxIO

/// The core, with everything that acts and everything that keeps it alive.
final class Daemon {
  /// The watchdog's time across a suspend, during which the clock runs for seconds while we are frozen.
  private static let sleepingWatchdog = Duration.seconds(120)

  private let core: Core
  private let source: ConfigSource
  private let keyboard = Keyboard()
  private let login: Login
  private let log: Log
  private var feed: Feed?
  private var configWatcher: FileWatcher?
  private var watches: [EventLoop.Watch] = []

  init(_ arguments: Arguments, source: ConfigSource, settings: Settings) throws(SystemError) {
    let (loop, board) = (try EventLoop(), StatusBoard())
    var onSignal: (Int32) -> Void = { _ in }
    signal(SIGPIPE, SIG_IGN)
    watches = [try loop.onSignals([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGTTOU]) { onSignal($0) }]
    (self.source, log) = (source, try Log())
    board.listeners.append { [log] in log.write($0.text, $0.priority) }
    board.onChange = { [unowned board] in ServiceManager.notify(status: board.summary) }
    core = try Core(settings, sysfs: arguments.sysfs, isRehearsal: false, on: loop, board: board, log: log)
    core.engine.conditions.commands = []
    login = Login(on: loop, bus: core.bus)
    onSignal = { [unowned self] in handle(signal: $0) }

    if let limit = ServiceManager.watchdog {
      watches.append(try loop.every(limit / 3, ServiceManager.notifyAlive))
    }
    openFeed()
    applyLogin()
    followLogin()
    do {
      configWatcher = try FileWatcher(source.path, on: loop) { [unowned self] in reload(isRequested: false) }
    } catch {
      board["watcher"] = .init(
        topic: "config", text: "\(error); reload the service after each edit", priority: .warning)
    }
    core.engine.reports.sink { [unowned self] report in
      if case .keys(_, let keys) = report { keyboard.type(keys) }
      feed?.publish(report)
    }
    if arguments.has(.verbose) {
      core.engine.reports.sink { [log] in if let sentence = Message($0)?.sentence { log.write(sentence) } }
    }
    core.onSystemChange = { [unowned self] in provideKeyboard() }
  }

  /// Runs until a signal ends it.
  func run() throws(Failure) {
    defer { log.finish() }
    releaseStartupPages()
    Demo.warmUp()
    provideKeyboard()
    core.start()
    if core.devices.isEmpty, let denial = core.devices.denial, !ServiceManager.isPresent {
      throw Failure(.permission, "\(denial); run it with sudo, or install the service")
    }
    ServiceManager.notifyReady()
    core.loop.run()
    core.devices.isPaused = true
    core.lights.finish()
  }

  private func openFeed() {
    do { feed = try Feed(on: core.loop, board: core.board) { [core] in core.devices.hierarchy } } catch {
      core.board["socket"] = .init(
        topic: "service", text: "\(error); gestures work, but watch and the agent will not",
        priority: .warning)
    }
    // A client can close in the middle of a report, so the devices follow only once the engine is done.
    let later = core.loop.timer { [core] in core.refresh() }
    feed?.onCommands = { [core] in
      guard $0 != core.engine.conditions.commands else { return }
      core.engine.conditions.commands = $0
      later.start(after: .zero)
    }
  }

  private func followLogin() {
    login.onChange = { [unowned self] in
      applyLogin()
      core.refresh()
    }
    core.bus?.onLoss = { [unowned self] in
      let text = "the system bus has gone, so keys and commands are held back; restart the service"
      core.board["bus"] = .init(topic: "service", text: text, priority: .warning)
      login.distrust()
    }
    login.onSleep = { [unowned self] isSleeping in
      if let limit = ServiceManager.watchdog {
        ServiceManager.notify(watchdog: isSleeping ? Self.sleepingWatchdog : limit)
      }
      core.devices.interruptGestures()
      if !isSleeping { core.start() }
    }
  }

  private func applyLogin() {
    core.engine.conditions.isLocked = login.isLocked
    feed?.seatUser = login.user
  }

  private func provideKeyboard() {
    let fault = keyboard.provide(for: core.engine.settings)
    core.engine.conditions.keyboardFault = fault
    core.board["keyboard"] = fault.map {
      .init(topic: "uinput", text: "no keys can be pressed: \($0)", priority: .warning)
    }
  }

  private func handle(signal: Int32) {
    switch signal {
    case SIGHUP:
      ServiceManager.notifyReloading()
      reload(isRequested: true)
      ServiceManager.notifyReady()
    case SIGTSTP:
      // A stopped process keeps its grabs, and the pad would be dead.
      core.devices.isPaused = true
      raise(SIGSTOP)
      core.devices.isPaused = false
    case SIGTTOU: break
    default: core.loop.stop()
    }
  }

  private func reload(isRequested: Bool) {
    let settings: Settings
    do { settings = try ConfigFile.config(at: source.path, mayBeMissing: true).settings } catch {
      let lines = error.problems.map { $0.text(in: source.path) }
      let entry = StatusBoard.Entry(
        topic: "config", text: "\(lines.first ?? "") (keeping the last good settings)", priority: .error)
      guard entry != core.board["config"] else { return }
      core.board["config"] = entry
      for line in lines.dropFirst() { log.write(line, .error) }
      return
    }
    guard isRequested || settings != core.engine.settings || core.board["config"] != nil else { return }
    core.board["config"] = nil
    core.engine.settings = settings
    provideKeyboard()
    core.start()
    core.board.announce(.init(topic: "config", text: "config reloaded"))
  }
}
