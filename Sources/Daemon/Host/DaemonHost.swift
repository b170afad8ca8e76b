import Config
import Engine
import Gestures
import Linux
import Wire

/// The callback through which the host's I/O objects send an event to the daemon.
typealias Post = (DaemonEvent) -> Void

/// Runs a `Daemon` on a real machine. It performs effects and queues their results, and decides nothing.
package final class DaemonHost {
  /// The watchdog timeout during a suspend. The clock runs on for seconds while the process is frozen.
  private static let sleepingWatchdog = Duration.seconds(120)
  /// The reserved capacity of the queues. It covers a late read of several frames with a few clients
  /// listening, so that such a read allocates nothing.
  private static let usualEffects = 64

  package private(set) var daemon: Daemon
  package var log: (Status) -> Void = { _ in }
  package var narrate: (Event) -> Void = { _ in }
  private let loop: EventLoop
  private let devices: DeviceIO
  private let lights: LightIO
  private let keyboard: VirtualKeyboard
  private let session: SessionIO
  private let socket = SocketIO()
  private let checker: SettingsChecker
  private let isDryRun: Bool
  private var timer: (any Timer)?
  private var queue: [DaemonEvent] = []
  private var effects: [Effect] = []
  private var isBusy = false

  package init(_ config: Config, mode: Daemon.Mode, sysfs: Sysfs, on loop: EventLoop) throws(SystemError) {
    daemon = Daemon(config, mode: mode)
    checker = try SettingsChecker()
    self.loop = loop
    isDryRun = mode == .dryRun
    devices = try DeviceIO(on: loop)
    session = SessionIO(on: loop)
    lights = try LightIO(sysfs, upower: session.upower, isDryRun: isDryRun)
    keyboard = VirtualKeyboard(isDryRun: isDryRun)
    effects.reserveCapacity(Self.usualEffects)
    queue.reserveCapacity(Self.usualEffects)
    timer = try loop.timer { [unowned self] in
      devices.reportWrites()
      post(.deadline)
    }
  }

  /// Lists the current hardware and session, and from then on listens for changes.
  package func start() throws(SystemError) {
    let post: Post = { [weak self] in self?.post($0) }
    try devices.listen(post)
    try lights.listen(on: loop, post)
    try session.listen(post)
    try checker.listen(on: loop, post)
    if !isDryRun { socket.listen(on: loop, post) }
    post(.start)
  }

  /// Handles an event, and every event that results from it directly, before returning. An event that is
  /// posted while an effect runs is queued, so that the daemon is never re-entered.
  package func post(_ event: DaemonEvent) {
    guard !isBusy else { return queue.append(event) }
    isBusy = true
    handle(event)
    while !queue.isEmpty { handle(queue.removeFirst()) }
    isBusy = false
    timer?.due = daemon.deadline
  }

  private func handle(_ event: DaemonEvent) {
    daemon.handle(event, at: loop.now, effects: &effects)
    for effect in effects { perform(effect) }
    effects.removeAll(keepingCapacity: true)
  }

  private func perform(_ effect: Effect) {
    switch effect {
    case .listDevices: devices.list()
    case .device(let id, let effect): devices.perform(effect, on: id)
    case .listLights: lights.list()
    case .checkPanelPower: lights.checkPanelPower()
    case .provideKeyboard(let keys):
      post(.systemLayoutRead(isUS: SystemLayout.isUS()))
      post(.keyboardProvided(fault: keyboard.provide(keys)))
    case .perform(.readLevel(let light)): lights.read(light)
    case .perform(.writeLevel(let light, let level)): lights.write(level, to: light)
    case .perform(.pressKeys(let press)): post(.completed(.pressed(press, fault: keyboard.type(press))))
    case .connectBus: session.connect()
    case .readSeat: session.readSeat()
    case .askLock(let id): session.askLock(of: id)
    case .send(let event, let client): socket.send(event, to: client)
    case .disconnect(let client): socket.disconnect(client)
    case .socket(let effect): socket.perform(effect, post)
    case .checkSettings(let check): checker.run(check, post)
    case .log(let status): log(status)
    case .narrate(let event): narrate(event)
    case .summarize(let line): if !isDryRun { ServiceManager.notify(status: line) }
    case .stretchWatchdog(let isStretched):
      if let usual = ServiceManager.watchdog {
        ServiceManager.notify(watchdog: isStretched ? Self.sleepingWatchdog : usual)
      }
    case .exit: loop.stop()
    }
  }
}
