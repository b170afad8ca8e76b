import Config
import Lights
import Linux
import Wire

/// The part of gestured that runs in a user's desktop session. The agent handles the service's events: it
/// shows levels, sets them through the desktop, runs commands and reports the desktop's state. The bus, clock
/// and process launcher are injected, so that tests can replace them.
package final class Agent {
  /// Sends a line from the agent to the service.
  package var send: (AgentLine) -> Void = { _ in }
  /// Called when `request` may have changed.
  package var onSettings: () -> Void = {}
  package let personal: PersonalSettings
  private let stateReporter: DesktopStateReporter
  private let overview: OverviewSwipeReporter
  private let layout: LayoutReporter
  private let lock: LockReporter
  private let indicator: Indicator
  private let pauseSwitch: PauseSwitch
  private let pauseMemory: PauseMemory
  private let actions: ActionRunner
  private let desktops: [Desktop]
  private let controls: Controls
  private let commands: CommandRunner
  private let environment: any SessionEnvironment
  private let log: (String) -> Void

  /// Creates the agent. If `bus` is nil, the agent cannot reach any desktop over D-Bus.
  package init(
    bus: (any MessageBus)?, scheduler: any Scheduler, launcher: any ProcessLauncher,
    environment: any SessionEnvironment, hardware: any HardwareAccess, log: @escaping (String) -> Void
  ) throws(SystemError) {
    self.environment = environment
    self.log = log
    let warnings = Warnings(log: log)
    let children = ChildProcesses(launcher, scheduler, warnings)
    let bus = bus ?? DisconnectedBus()
    desktops = try Desktop.all(bus, environment, scheduler, hardware, children, warnings)
    indicator = try Indicator(among: desktops.compactMap(\.indicator), scheduler, warnings)
    controls = try Controls(of: desktops.compactMap(\.brightness), hardware, scheduler, warnings)
    stateReporter = try DesktopStateReporter(sources: desktops.compactMap(\.state), environment, scheduler)
    overview = try OverviewSwipeReporter(desktops.compactMap(\.overview), bus, scheduler)
    layout = try LayoutReporter(sources: desktops.compactMap(\.layout), hardware, scheduler)
    lock = try LockReporter(sources: desktops.compactMap(\.lock), environment, scheduler)
    pauseSwitch = PauseSwitch(bus)
    pauseMemory = PauseMemory(scheduler)
    actions = ActionRunner(desktops.flatMap(\.actions))
    commands = CommandRunner(bus, children, scheduler, warnings)
    personal = PersonalSettings(MessageNotifier(bus), log: log)
    lock.send = { [unowned self] in send($0) }
    personal.onChange = { [unowned self] in apply($0) }
    personal.send = { [unowned self] in send(.personal($0)) }
    stateReporter.send = personal.send
    pauseSwitch.send = personal.send
    pauseMemory.send = personal.send
    actions.send = personal.send
    overview.send = personal.send
    layout.send = personal.send
    controls.send = { [unowned self] in send($0) }
  }

  /// The subscription that the agent sends to the service.
  package var request: SubscribeRequest {
    SubscribeRequest([.agent, .level, .volume], commands: Set(commands.table.keys))
  }

  package func apply(_ config: AgentConfig) {
    indicator.choice = config.indicator
    commands.table = config.commands
    log("settings: indicator \(config.indicator.rawValue), \(config.commands.count) commands")
    onSettings()
  }

  package func handle(_ event: Event) {
    pauseMemory.handle(event)
    personal.handle(event)
    actions.handle(event)
    overview.handle(event)
    layout.handle(event)
    stateReporter.handle(event)
    lock.handle(event)
    switch event {
    case .hello:
      controls.cancel()
      controls.require(RequiredControls())
    case .invitation: send(.offer(controls.capabilities))
    case .needs(let needs): controls.require(needs)
    case .request(let request): controls.run(request, showing: indicator.belongs(to: controls.owner))
    case .pause(let pause): pauseSwitch.state = pause == .off ? .on : .paused
    case .command(let update): commands.run(update)
    case .level(let level):
      indicator.show(level, isShown: level.isThroughDesktop && indicator.belongs(to: controls.owner))
      if level.light == Light.Kind.backlight.rawValue { syncDesktops(level) }
    default: break
    }
  }

  /// Shows that the service has gone.
  package func noteDisconnection() { pauseSwitch.state = .stopped }

  /// Tells the desktops the panel's final level after a gesture, if the service wrote that level directly and
  /// the desktops therefore may not know it.
  private func syncDesktops(_ level: Level) {
    guard level.isFinal, !level.isThroughDesktop, let panel = environment.panel, panel.name == level.name
    else { return }
    for desktop in desktops.compactMap(\.brightness) {
      desktop.syncLevel(
        FinalLevel(value: level.value, panel: panel, isRising: level.isRising),
        showing: indicator.belongs(to: desktop))
    }
  }
}
