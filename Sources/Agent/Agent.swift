import Config
import Lights
import Linux
import Wire

/// What a user's session does with the service's events. Its bus, clock and programs are given to it.
package final class Agent {
  private let indicator: Indicator
  private let desktops: [any Desktop]
  private let commands: CommandRunner
  private let log: (String) -> Void

  /// Without a bus, no desktop can be reached.
  package init(
    bus: (any MessageBus)?, scheduler: any Scheduler, launcher: any ProcessLauncher,
    log: @escaping (String) -> Void
  ) throws(SystemError) {
    self.log = log
    let warnings = Warnings(log: log)
    let children = Children(launcher, scheduler, warnings)
    // In order: the first that is present shows the level.
    let onBus: [any Desktop] = bus.map { [Plasma($0), GNOME($0)] } ?? []
    desktops = onBus + [SwayOSD(bus, children)] + (bus.map { [Notifications($0)] } ?? [])
    indicator = try Indicator(among: desktops, scheduler)
    commands = CommandRunner(children, scheduler, warnings)
  }

  /// What to ask of the service.
  package var request: SubscribeRequest { SubscribeRequest([.level], commands: Set(commands.table.keys)) }

  package func apply(_ config: AgentConfig) {
    indicator.choice = config.indicator
    commands.table = config.commands
    log("settings: indicator \(config.indicator.rawValue), \(config.commands.count) commands")
  }

  package func handle(_ event: Event) {
    switch event {
    case .hello: log("connected to the service")
    case .command(let update): commands.run(update)
    case .level(let level):
      indicator.show(level)
      guard level.isFinal, !level.isKeyboard, !Light.isExternal(level.name) else { return }
      for desktop in desktops { desktop.adopt(level) }
    default: break
    }
  }
}

extension Level {
  var isKeyboard: Bool { light == Light.Kind.keyboard.rawValue }

  var icon: String { isKeyboard ? "keyboard-brightness-symbolic" : "display-brightness-symbolic" }
}
