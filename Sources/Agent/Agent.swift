import Config
import Lights
import Linux
import Wire

/// What a user's session does with the service's events. Its bus, clock and programs are given to it.
package final class Agent {
  /// Takes its lines for the service.
  package var send: (AgentLine) -> Void = { _ in }
  private let indicator: Indicator
  private let desktops: [any Desktop]
  private let errands: Errands
  private let commands: CommandRunner
  private let surroundings: any Surroundings
  private let log: (String) -> Void
  private var offer = Offer()
  /// The last level of the gesture under way, and which way it last went.
  private var course: (value: Int, isRising: Bool?)?

  /// Without a bus, no desktop can be reached.
  package init(
    bus: (any MessageBus)?, scheduler: any Scheduler, launcher: any ProcessLauncher,
    surroundings: any Surroundings, log: @escaping (String) -> Void
  ) throws(SystemError) {
    self.surroundings = surroundings
    self.log = log
    let warnings = Warnings(log: log)
    let children = Children(launcher, scheduler, warnings)
    // In order: the first that is present shows the level.
    var onBus: [any Desktop] = []
    if let bus { onBus = [try Plasma(bus, scheduler, surroundings), GNOME(bus, surroundings)] }
    desktops = onBus + [SwayOSD(bus, children)] + (bus.map { [Notifications($0)] } ?? [])
    indicator = try Indicator(among: desktops, scheduler, warnings)
    errands = try Errands(scheduler)
    commands = CommandRunner(children, scheduler, warnings)
    errands.send = { [unowned self] in send($0) }
    for desktop in desktops { desktop.start { [unowned self] in updateOffer() } }
  }

  /// What to ask of the service.
  package var request: SubscribeRequest {
    SubscribeRequest([.agent, .level], commands: Set(commands.table.keys))
  }

  package func apply(_ config: AgentConfig) {
    indicator.choice = config.indicator
    commands.table = config.commands
    log("settings: indicator \(config.indicator.rawValue), \(config.commands.count) commands")
  }

  package func handle(_ event: Event) {
    switch event {
    case .hello:
      errands.cancel()
      course = nil
      log("connected to the service")
    case .invitation: send(.offer(offer))
    case .request(let request):
      let owner = request.light == Light.Kind.backlight.rawValue ? owner : nil
      errands.run(request, on: owner?.brightness, showing: indicator.belongs(to: owner))
    case .command(let update): commands.run(update)
    case .level(let level):
      indicator.show(level, isShown: level.isThroughDesktop && indicator.belongs(to: owner))
      if !level.isKeyboard { follow(level) }
    default: break
    }
  }

  /// The desktop that owns the brightness.
  private var owner: (any Desktop)? { desktops.first { $0.offer.brightness != nil } }

  private func updateOffer() {
    let next = Offer(owner?.offer.brightness, notice: desktops.compactMap(\.offer.notice).first)
    guard next != offer else { return }
    offer = next
    send(.offer(next))
  }

  /// Tells the desktops where a gesture left the panel, if the service wrote it behind their backs.
  private func follow(_ level: Level) {
    let isRising = course.flatMap { $0.value == level.value ? $0.isRising : level.value > $0.value }
    course = level.isFinal ? nil : (level.value, isRising)
    guard level.isFinal, !level.isThroughDesktop, let panel = surroundings.panel, panel.name == level.name
    else { return }
    for desktop in desktops {
      desktop.adopt(
        FinalLevel(value: level.value, panel: panel, isRising: isRising),
        showing: indicator.belongs(to: desktop))
    }
  }
}

extension Level {
  var isKeyboard: Bool { light == Light.Kind.keyboard.rawValue }

  var icon: String { isKeyboard ? "keyboard-brightness-symbolic" : "display-brightness-symbolic" }
}
