import Config
import Engine
import Gestures
import Lights
import Linux
import Wire

/// The state machine that makes all of the service's decisions. It does no I/O and reads no clock, so that
/// tests can drive it: `DaemonEvent`s go in, and `Effect`s come out.
package struct Daemon {
  /// Whether the daemon acts as the system service, or only shows what the service would do.
  package enum Mode: Equatable {
    case service(isVerbose: Bool)
    /// A dry run grabs no device, writes no output, serves no socket, and ignores the screen lock.
    case dryRun
  }

  /// The stages in the life of the daemon's process.
  private enum State: Equatable {
    case running
    /// The process is about to be suspended, and releases its devices first. A suspended process would keep
    /// its grabs, and the touchpad would be dead.
    case paused
    /// The daemon is shutting down, and waits for the last light levels to be written.
    case stopping(until: Instant)
    case stopped
  }

  /// Holds the engine's reports until the engine has finished with an event, because a listener must not call
  /// back into the engine.
  private final class ReportBuffer {
    /// The reserved capacity, so that a late read that returns many frames allocates nothing.
    private static let usualReports = 32

    var reports: [Report] = []

    init() { reports.reserveCapacity(Self.usualReports) }
  }

  /// How long a shutdown waits for the last light levels. The time covers a whole fade and a slow driver.
  private static let stoppingTime = Duration.seconds(1)

  /// The time at which the daemon needs a `deadline` event if no other event comes, or nil while it is idle.
  package private(set) var deadline: Instant?
  private let mode: Mode
  private let reportBuffer = ReportBuffer()
  private var state = State.running
  private var devices = DeviceRegistry()
  private var outputs = OutputMonitor()
  private var keyboard = KeyboardMonitor()
  private var desktop = DesktopWriter()
  private var requiredControls = RequiredControlsSender()
  /// The lights that sysfs lists, without those that only an agent can reach.
  private var lights: [Light] = []
  private var seat = SeatState()
  private var lock = ScreenLock()
  /// The commands and named actions that wait for the agent to confirm that the screen is unlocked.
  private var waitingCommands: [Event] = []
  private var server = SocketServer()
  private var layers: PersonalLayers
  private var focusMonitor = FocusAndPauseMonitor()
  /// The connected agents at the last `refresh`, kept to detect a change.
  private var agents: SocketServer.Agents?
  private var context: EventContext

  package init(_ config: Config, mode: Mode) {
    self.mode = mode
    layers = PersonalLayers(system: config)
    context = EventContext(engine: Engine(settings: config.settings))
    context.engine.conditions.isDryRun = mode == .dryRun
    context.engine.reports.sink { [reportBuffer] in reportBuffer.reports.append($0) }
  }

  /// The lines that `gestured describe` prints.
  package var hierarchy: [String] { devices.hierarchy(context) }

  package var hasDevices: Bool { devices.hasOpenDevices }

  /// The first touch device that could not be opened for lack of permission.
  package var denial: SystemError? { devices.denial }

  /// The settings in force. Tests check them against the limits on personal files.
  package var settings: Settings { context.engine.settings }

  package var conditions: Conditions { context.engine.conditions }

  /// Handles one event, and appends what the host must do to `effects`. The caller reuses that array's
  /// storage, so that a frame allocates nothing.
  package mutating func handle(_ event: DaemonEvent, at time: Instant, effects: inout [Effect]) {
    swap(&effects, &context.effects)
    context.now = time
    context.needsRefresh = event.changesConditions
    dispatch(event)
    if context.needsRefresh { refresh() }
    devices.flush(&context)
    let sawUse = context.sawUse
    if sawUse {
      context.sawUse = false
      outputs.noteUse(&context)
      requiredControls.noteUse(&context)
      seat.retryIfDue(&context)
      if conditions.isLocked { seat.recheck(&context) }
    }
    context.engine.suspendKeys(!lock.isConfirmed(at: time))
    while let outputCommand = context.engine.nextOutputCommand() {
      outputs.note(outputCommand, at: time)
      desktop.route(outputCommand, &context)
    }
    publish()
    lock.ask(
      forTouch: sawUse, forAction: context.engine.hasSuspendedKeys || !waitingCommands.isEmpty, &context)
    if case .stopping(let limit) = state, context.engine.areLightsAtRest || time >= limit {
      state = .stopped
      context.effects.append(.exit)
    }
    deadline = earliest(
      earliest(context.engine.deadline, devices.deadline), earliest(seat.deadline, outputs.deadline))
    deadline = earliest(
      earliest(deadline, desktop.deadline), earliest(layers.deadline, focusMonitor.deadline))
    deadline = earliest(deadline, earliest(lock.deadline, server.deadline))
    if case .stopping(let limit) = state { deadline = earliest(deadline, limit) }
    swap(&effects, &context.effects)
  }

  private mutating func dispatch(_ event: DaemonEvent) {
    switch event {
    case .start:
      context.effects.append(.connectBus)
      rescan()
    case .deadline:
      context.engine.advance(to: context.now)
      devices.fireDeadlines(&context)
      outputs.fireDeadline(&context)
      desktop.fireDeadline(&context)
      lock.fireDeadline(&context)
      server.updateReading(&context)
      if let due = earliest(layers.deadline, focusMonitor.deadline), due <= context.now {
        context.needsRefresh = true
      }
      seat.retryIfDue(&context)
    case .pause(let isPaused):
      if state == .running || state == .paused { enter(isPaused ? .paused : .running) }
    case .terminate:
      if state == .running || state == .paused { enter(.stopping(until: context.now + Self.stoppingTime)) }
    case .configRead(let config, let isRequested): reload(config, isRequested: isRequested)
    case .settingsChecked(let outcome): layers.take(outcome, &context)
    case .settingsCheckFailed(let error): layers.noteFailedCheck(error, &context)
    case .configRejected(let lines): reject(lines)
    case .devicesListed(let records): devices.list(records, &context)
    case .deviceAppeared(let record): devices.add(record, &context)
    case .numberPadFound(let pad): devices.numberPad = pad
    case .device(let id, let event): devices.handle(event, of: id, &context)
    case .hardwareChanged(let isUinput):
      if isUinput { devices.retryFailedGrabs() }
      provideOutputs()
    case .udevEventsLost: rescan()
    case .lightsListed(let lights):
      outputs.noteListed(lights, &context)
      self.lights = lights
    case .keyboardProvided(let fault): context.engine.conditions.keyboardFault = fault
    case .systemLayoutRead(let isUS):
      context.needsRefresh = isUS != keyboard.isSystemLayoutUS
      keyboard.isSystemLayoutUS = isUS
    case .completed(let result):
      outputs.note(result, &context)
      context.engine.complete(result)
    case .seat(let event):
      if case .sessionChanged(let next) = event, next?.id != seat.sessionID {
        forgetTouches()
        // A touch keeps the settings that it began with, and one user's gesture must not go on in the next session.
        if settings.isPersonal { devices.interrupt(&context) }
      }
      seat.handle(event, &context)
    case .sleep(let isSleeping):
      context.effects.append(.stretchWatchdog(isSleeping))
      devices.interrupt(&context)
      if !isSleeping { rescan() }
    case .client(let id, let event): serve(event, of: id)
    case .partFailed(let text): context.status[text] = Status(topic: .service, text, .warning)
    }
  }

  private mutating func serve(_ event: ClientEvent, of client: ClientID) {
    let line = server.handle(event, of: client, &context) { line in
      switch line {
      case .answer(let id, let answer): answer != .busy && desktop.awaits(id, from: client)
      case .lock(_, let id): lock.awaits(id, from: client)
      case .offer, .personal: false
      }
    }
    switch line {
    case .lock(let state, let id): lock.note(state, answering: id, from: client, &context)
    case .answer(let id, let answer): desktop.handle(answer, to: id, from: client, &context)
    case .personal(let line): handle(line, from: client)
    case _ where commands != conditions.commands || server.agent != desktop.agent:
      context.needsRefresh = true
    default:
      greet()
      context.needsRefresh = server.agents != agents
    }
  }

  private mutating func handle(_ line: PersonalLine, from client: ClientID) {
    switch line {
    case .setting(let bytes):
      // A line of a file changes nothing until the file is complete.
      if layers.append(bytes, from: client) { return }
      server.drop(client, &context)
    case .apply(let id): layers.finishFile(id: id, from: client)
    case .focus(let window): focusMonitor.note(window, from: client)
    case .switchedOff(let names): focusMonitor.note(switchedOff: names, from: client)
    case .rotation(let rotations): focusMonitor.note(rotations, from: client)
    case .needsThreeFingers(let kinds): focusMonitor.note(needsThreeFingers: kinds, from: client)
    case .actions(let offer): focusMonitor.note(offer, from: client)
    case .layout(let layout): keyboard.note(layout, from: client)
    case .pause(let request): focusMonitor.grant(request, at: context.now)
    case .commands: break
    }
    context.needsRefresh = true
  }

  private mutating func enter(_ next: State) {
    state = next
    devices.isPaused = next != .running
    context.engine.releaseKeys()
  }

  /// Has the host list the lights again. The resulting `refresh` also sets up the virtual keyboard.
  private mutating func provideOutputs() {
    keyboard.invalidate()
    context.effects.append(.listLights)
  }

  private mutating func rescan() {
    provideOutputs()
    context.effects.append(.listDevices)
  }

  /// Recomputes the engine's conditions, and then updates the devices and the clients to match.
  private mutating func refresh() {
    if seat.user != server.seatUser { focusMonitor.leaveSeat(of: server, &context) }
    server.seatUser = seat.user
    server.updateReading(&context)
    agents = server.agents
    adopt(layers.settings(for: server.agents, &context))
    var conditions = context.engine.conditions
    conditions.lights = desktop.update(server.agent, isConsole: seat.isConsole, lights: lights, &context)
    conditions.isLidClosed = devices.switches.isLidClosed
    conditions.isTabletMode = devices.switches.isTabletMode
    if mode != .dryRun {
      lock.update(seat: seat.lock, agent: server.activeAgent, &context)
      conditions.isLocked = lock.state != .unlocked
      conditions.isLockUnknown = lock.state == .unknown
      if conditions.isLocked { waitingCommands.removeAll() }
      conditions.commands = commands
      conditions.consentFault = seat.consentFault(under: settings.personalKeys)
      conditions.offeredActions = focusMonitor.actions(of: server.agents)
    }
    conditions.focusAndPause = focusMonitor.update(
      from: server, isLocked: lock.state == .locked, devices: devices.names, &context)
    conditions.outputRotations = focusMonitor.rotations(of: server.agents)
    keyboard.update(
      &conditions, agents: server.agents, devices: devices.hardware, isConsole: seat.isConsole, &context)
    context.engine.conditions = conditions
    updateTouchHistoryScope()
    outputs.describe(&context)
    requiredControls.update(for: desktop.agent?.id, &context)
    devices.reconcile(&context)
    greet()
  }

  /// Greets new clients. Pending status changes are published first, because the greeting includes them and a
  /// new client would otherwise get them twice.
  private mutating func greet() {
    publish()
    let actions = conditions.offeredActions ?? OfferedActions()
    server.greet(
      hierarchy: devices.hierarchy,
      state: [.focus(focusMonitor.focus), .pause(focusMonitor.pause), .actions(actions)], &context)
  }

  /// The gestures whose commands some client asks for. While `gestured learn` waits, the value is nil, which stands for
  /// all gestures.
  private var commands: Set<String>? { server.hasLearner ? nil : server.commands }

  private mutating func adopt(_ configured: Settings) {
    let settings = server.hasLearner ? configured.forLearning : configured
    guard settings != context.engine.settings else { return }
    if settings.remember != context.engine.settings.remember { forgetTouches() }
    if settings.ignored != context.engine.settings.ignored { context.effects.append(.listDevices) }
    context.engine.settings = settings
  }

  private mutating func reload(_ config: Config, isRequested: Bool) {
    let isNew = config.settings != layers.systemSettings
    layers.replace(system: config)
    guard isRequested || isNew || context.status["config"] != nil else { return }
    context.status["config"] = nil
    adopt(layers.settings(for: server.agents, &context))
    // The reload may replace the virtual keyboard with one that has no key down, so keys are released.
    context.engine.releaseKeys()
    devices.retryFailedGrabs()
    rescan()
    context.status.announce(Status(topic: .config, "config reloaded"))
  }

  /// Lets the history keep touches only while a user has the seat and the screen is known to be unlocked.
  private mutating func updateTouchHistoryScope() {
    let isInUse = mode != .dryRun && seat.user != nil && lock.state == .unlocked
    context.files.touches.scope = isInUse ? context.engine.settings.remember : .none
    if !isInUse { devices.cutRecordings() }
  }

  private mutating func forgetTouches() {
    devices.cutRecordings()
    context.files.touches.forget()
  }

  private mutating func reject(_ lines: [String]) {
    let status = Status(topic: .config, "\(lines.first ?? "") (keeping the last good settings)", .error)
    guard status != context.status["config"] else { return }
    context.status["config"] = status
    publish()
    context.effects += lines.dropFirst().map { .log(Status(topic: .config, $0, .error)) }
  }

  private mutating func publish() {
    if !waitingCommands.isEmpty, lock.isConfirmed(at: context.now) {
      for event in waitingCommands { server.publish(event, &context) }
      waitingCommands.removeAll(keepingCapacity: true)
    }
    if !reportBuffer.reports.isEmpty {
      let isNarrating = mode != .service(isVerbose: false)
      for report in reportBuffer.reports where isNarrating || server.hasClients {
        let event = desktop.attribute(report)
        if isNarrating { context.effects.append(.narrate(event)) }
        if event.needsUnlockedScreen, !lock.isConfirmed(at: context.now) {
          waitingCommands.append(event)
        } else {
          server.publish(event, &context)
        }
      }
      reportBuffer.reports.removeAll(keepingCapacity: true)
    }
    guard let changes = context.status.takeAnnouncements() else { return }
    for status in changes {
      context.effects.append(.log(status))
      context.files.note(status, at: context.now)
      server.publish(.status(status), &context)
    }
    context.effects.append(.summarize(context.status.summary))
  }
}
