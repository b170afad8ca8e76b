import Config
import Engine
import Gestures
import Lights
import Linux
import Wire

/// The service's decisions. It has no kernel and no clock: events go in, and effects come out.
package struct Daemon {
  package enum Mode: Equatable {
    case service(isVerbose: Bool)
    /// Nothing is grabbed, written or served, and nobody's lock counts.
    case dryRun
  }

  private enum State: Equatable {
    case running
    /// A stopped process would keep its grabs, and the pad would be dead.
    case paused
    /// The last levels are on their way.
    case stopping(until: Instant)
    case stopped
  }

  /// The engine's reports, kept until it is done with an event.
  private final class Inbox {
    /// Room for a read of many frames, so that a late one allocates nothing.
    private static let usualReports = 32

    var reports: [Report] = []

    init() { reports.reserveCapacity(Self.usualReports) }
  }

  /// How long the last levels may take at a shutdown: a whole fade, and a slow driver.
  private static let stoppingTime = Duration.seconds(1)

  /// When it needs a `deadline` event if no other comes; nil at rest.
  package private(set) var deadline: Instant?
  private let mode: Mode
  private let inbox = Inbox()
  private var state = State.running
  private var devices = DeviceRegistry()
  private var outputs = OutputMonitor()
  private var keyboard = KeyboardMonitor()
  private var desktop = DesktopWriter()
  private var briefing = AgentBriefing()
  /// As sysfs has them.
  private var lights: [Light] = []
  private var seat = SeatState()
  private var lock = ScreenLock()
  /// The commands that wait for the agent to confirm that the screen is unlocked.
  private var waitingCommands: [Event] = []
  private var server = SocketServer()
  private var layers: PersonalLayers
  private var situation = SituationMonitor()
  /// As of the last `refresh`.
  private var agents: SocketServer.Agents?
  private var turn: Turn

  package init(_ config: Config, mode: Mode) {
    self.mode = mode
    layers = PersonalLayers(system: config)
    turn = Turn(engine: Engine(settings: config.settings))
    turn.engine.conditions.isDryRun = mode == .dryRun
    turn.engine.reports.sink { [inbox] in inbox.reports.append($0) }
  }

  /// The lines of `gestured describe`.
  package var hierarchy: [String] { devices.hierarchy(turn) }

  package var hasDevices: Bool { devices.hasOpenDevices }

  /// The first touch device that could not be opened for lack of permission.
  package var denial: SystemError? { devices.denial }

  /// Those in force. Tests check them against what a personal file may ask.
  package var settings: Settings { turn.engine.settings }

  package var conditions: Conditions { turn.engine.conditions }

  /// Appends to `effects`, whose storage the caller keeps, so that a frame allocates nothing.
  package mutating func handle(_ event: DaemonEvent, at time: Instant, effects: inout [Effect]) {
    swap(&effects, &turn.effects)
    turn.now = time
    dispatch(event)
    devices.flush(&turn)
    let sawUse = turn.sawUse
    if sawUse {
      turn.sawUse = false
      outputs.noteUse(&turn)
      briefing.noteUse(&turn)
      seat.retryIfDue(&turn)
      if conditions.isLocked { seat.recheck(&turn) }
    }
    turn.engine.suspendKeys(!lock.isConfirmed(at: time))
    while let order = turn.engine.nextOrder() {
      outputs.note(order, at: time)
      desktop.route(order, &turn)
    }
    publish()
    lock.ask(forTouch: sawUse, forAction: turn.engine.hasSuspendedKeys || !waitingCommands.isEmpty, &turn)
    if case .stopping(let limit) = state, turn.engine.areLightsAtRest || time >= limit {
      state = .stopped
      turn.effects.append(.exit)
    }
    deadline = earliest(
      earliest(turn.engine.deadline, devices.deadline), earliest(seat.deadline, outputs.deadline))
    deadline = earliest(earliest(deadline, desktop.deadline), earliest(layers.deadline, situation.deadline))
    deadline = earliest(deadline, earliest(lock.deadline, server.deadline))
    if case .stopping(let limit) = state { deadline = earliest(deadline, limit) }
    swap(&effects, &turn.effects)
  }

  private mutating func dispatch(_ event: DaemonEvent) {
    switch event {
    case .start:
      turn.effects.append(.connectBus)
      rescan()
    case .deadline:
      turn.engine.advance(to: turn.now)
      devices.fireDeadlines(&turn)
      outputs.fireDeadline(&turn)
      if desktop.fireDeadline(&turn) { refresh() }
      if lock.fireDeadline(at: turn.now) { refresh() }
      server.updateReading(&turn)
      if let due = earliest(layers.deadline, situation.deadline), due <= turn.now { refresh() }
      seat.retryIfDue(&turn)
    case .pause(let isPaused):
      if state == .running || state == .paused { enter(isPaused ? .paused : .running) }
    case .terminate:
      if state == .running || state == .paused { enter(.stopping(until: turn.now + Self.stoppingTime)) }
    case .configRead(let config, let isRequested): reload(config, isRequested: isRequested)
    case .settingsChecked(let outcome):
      layers.take(outcome, &turn)
      refresh()
    case .settingsCheckFailed(let error):
      layers.noteFailedCheck(error, &turn)
      refresh()
    case .configRejected(let lines): reject(lines)
    case .devicesListed(let records):
      devices.list(records, &turn)
      refresh()
    case .deviceAppeared(let record):
      devices.add(record, &turn)
      if record.isTouchHardware { refresh() }
    case .device(let id, let event):
      if devices.handle(event, of: id, &turn) == .switchesMoved {
        turn.effects.append(.listLights)
        refresh()
      } else if case .vanished = event {
        refresh()
      }
    case .hardwareChanged(let isUinput):
      if isUinput { devices.retryFailedGrabs() }
      provideOutputs()
    case .newsLost: rescan()
    case .lightsListed(let lights):
      outputs.noteListed(lights, &turn)
      self.lights = lights
      refresh()
    case .keyboardProvided(let fault): refresh { $0.keyboardFault = fault }
    case .systemLayoutRead(let isUS):
      guard isUS != keyboard.isSystemLayoutUS else { return }
      keyboard.isSystemLayoutUS = isUS
      refresh()
    case .completed(let result):
      outputs.note(result, &turn)
      turn.engine.complete(result)
    case .seat(let event):
      if case .sessionChanged(let next) = event, next?.id != seat.sessionID { forgetTouches() }
      seat.handle(event, &turn)
      refresh()
    case .sleep(let isSleeping):
      turn.effects.append(.stretchWatchdog(isSleeping))
      devices.interrupt(&turn)
      if !isSleeping { rescan() }
    case .rotationSensed(let rotation): turn.engine.conditions.sensedRotation = rotation
    case .client(let id, let event): serve(event, of: id)
    case .partFailed(let text): turn.status[text] = Status(topic: "service", text, .warning)
    }
  }

  private mutating func serve(_ event: ClientEvent, of client: ClientID) {
    let line = server.handle(event, of: client, &turn) { line in
      switch line {
      case .answer(let id, let answer): answer != .busy && desktop.awaits(id, from: client)
      case .lock(_, let id): lock.awaits(id, from: client)
      case .offer, .personal: false
      }
    }
    switch line {
    case .lock(let state, let id): if lock.note(state, answering: id, from: client, &turn) { refresh() }
    case .answer(let id, let answer): if desktop.hear(answer, to: id, from: client, &turn) { refresh() }
    case .personal(let line): hear(line, from: client)
    case _ where server.commands != conditions.commands || server.agent != desktop.agent: refresh()
    default:
      greet()
      if server.agents != agents { refresh() }
    }
  }

  private mutating func hear(_ line: PersonalLine, from client: ClientID) {
    switch line {
    case .setting(let bytes):
      if layers.append(bytes, from: client) { return }
      server.drop(client, &turn)
    case .apply(let id): layers.finishFile(id: id, from: client)
    case .focus(let window): situation.note(window, from: client)
    case .switchedOff(let names): situation.note(switchedOff: names, from: client)
    case .layout(let layout): keyboard.note(layout, from: client)
    case .pause(let request): situation.grant(request, at: turn.now)
    case .commands: break
    }
    refresh()
  }

  private mutating func enter(_ next: State) {
    state = next
    devices.isPaused = next != .running
    turn.engine.releaseKeys()
    refresh()
  }

  /// The keyboard follows at the `refresh` that the list of lights brings.
  private mutating func provideOutputs() {
    keyboard.invalidate()
    turn.effects.append(.listLights)
  }

  private mutating func rescan() {
    provideOutputs()
    turn.effects.append(.listDevices)
  }

  /// Brings the engine's conditions up to date, and lets the devices and the clients follow.
  private mutating func refresh(_ change: (inout Conditions) -> Void = { _ in }) {
    if seat.user != server.seatUser { situation.leaveSeat(of: server, &turn) }
    server.seatUser = seat.user
    server.updateReading(&turn)
    agents = server.agents
    adopt(layers.settings(for: server.agents, &turn))
    var conditions = turn.engine.conditions
    change(&conditions)
    conditions.lights = desktop.update(server.agent, isConsole: seat.isConsole, lights: lights, &turn)
    conditions.isLidClosed = devices.switches.isLidClosed
    conditions.isTabletMode = devices.switches.isTabletMode
    if mode != .dryRun {
      lock.update(seat: seat.lock, agent: server.activeAgent, &turn)
      conditions.isLocked = lock.state != .unlocked
      conditions.isLockUnknown = lock.state == .unknown
      if conditions.isLocked { waitingCommands.removeAll() }
      conditions.commands = server.commands
    }
    conditions.situation = situation.situation(
      of: server, isLocked: lock.state == .locked, devices: devices.names, &turn)
    keyboard.update(&conditions, agents: server.agents, devices: devices.hardware, &turn)
    turn.engine.conditions = conditions
    limitMemory()
    outputs.describe(&turn)
    briefing.update(for: desktop.agent?.id, &turn)
    devices.reconcile(&turn)
    greet()
  }

  /// News goes out first, or a new client would get it twice.
  private mutating func greet() {
    publish()
    server.greet(
      hierarchy: devices.hierarchy, state: [.focus(situation.focus), .pause(situation.pause)], &turn)
  }

  private mutating func adopt(_ settings: Settings) {
    guard settings != turn.engine.settings else { return }
    if settings.remember != turn.engine.settings.remember { forgetTouches() }
    if settings.ignored != turn.engine.settings.ignored { turn.effects.append(.listDevices) }
    turn.engine.settings = settings
  }

  private mutating func reload(_ config: Config, isRequested: Bool) {
    let isNew = config.settings != layers.systemSettings
    layers.replace(system: config)
    guard isRequested || isNew || turn.status["config"] != nil else { return refresh() }
    turn.status["config"] = nil
    adopt(layers.settings(for: server.agents, &turn))
    // The keyboard may be made anew, with nothing down.
    turn.engine.releaseKeys()
    devices.retryFailedGrabs()
    rescan()
    turn.status.announce(Status(topic: "config", "config reloaded"))
  }

  /// Touches are kept only while a user has the seat, and the screen is known to be unlocked.
  private mutating func limitMemory() {
    let isInUse = mode != .dryRun && seat.user != nil && lock.state == .unlocked
    turn.files.touches.scope = isInUse ? turn.engine.settings.remember : .none
    if !isInUse { devices.cutRecordings() }
  }

  private mutating func forgetTouches() {
    devices.cutRecordings()
    turn.files.touches.forget()
  }

  private mutating func reject(_ lines: [String]) {
    let status = Status(topic: "config", "\(lines.first ?? "") (keeping the last good settings)", .error)
    guard status != turn.status["config"] else { return }
    turn.status["config"] = status
    publish()
    turn.effects += lines.dropFirst().map { .log(Status(topic: "config", $0, .error)) }
  }

  private mutating func publish() {
    if !waitingCommands.isEmpty, lock.isConfirmed(at: turn.now) {
      for event in waitingCommands { server.publish(event, &turn) }
      waitingCommands.removeAll(keepingCapacity: true)
    }
    if !inbox.reports.isEmpty {
      let isNarrating = mode != .service(isVerbose: false)
      for report in inbox.reports where isNarrating || server.hasClients {
        let event = desktop.attribute(report)
        if isNarrating { turn.effects.append(.narrate(event)) }
        if case .command = event, !lock.isConfirmed(at: turn.now) {
          waitingCommands.append(event)
        } else {
          server.publish(event, &turn)
        }
      }
      inbox.reports.removeAll(keepingCapacity: true)
    }
    guard let news = turn.status.takeAnnouncements() else { return }
    for status in news {
      turn.effects.append(.log(status))
      turn.files.note(status, at: turn.now)
      server.publish(.status(status), &turn)
    }
    turn.effects.append(.summarize(turn.status.summary))
  }
}
