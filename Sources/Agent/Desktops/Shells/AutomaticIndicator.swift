import Config
import Linux
import Wire

/// An indicator that notices a change of the backlight or the volume, and appears by itself. The agent shows
/// nothing for such a level, because the user would otherwise see two indicators.
final class AutomaticIndicator: DesktopIndicator {
  let indicator: AgentConfig.Indicator
  private(set) var isPresent = false
  private let noticesKeyboard: Bool

  /// Creates an indicator whose presence `isRunning` decides, each time that the bus name changes its owner.
  init(
    _ indicator: AgentConfig.Indicator, _ bus: any MessageBus, owning name: String,
    noticesKeyboard: Bool = false,
    isRunning: @escaping () -> Bool = { true }
  ) {
    self.indicator = indicator
    self.noticesKeyboard = noticesKeyboard
    bus.follow(name) { [unowned self] in isPresent = bus.isOwned(name) && isRunning() }
  }

  /// Creates the indicator of DankMaterialShell or Noctalia. Such a shell is also the notification server,
  /// but gives its name there as "quickshell", like other shells that show nothing by themselves. So the
  /// shell is known by its process, or by the arguments with which Quickshell was started.
  convenience init(shell: AgentConfig.Indicator, _ bus: any MessageBus, _ environment: any SessionEnvironment)
  {
    self.init(shell, bus, owning: DesktopNotification.server.service) {
      environment.processes.contains { process in
        // NixOS runs a program as `.NAME-wrapped`.
        let program = process.name.drop { $0 == "." }.prefix { $0 != "-" }
        guard program == "qs" || program == "quickshell" else { return program == shell.rawValue }
        return environment.commandLine(of: process.id).split { !$0.isLetter }.contains(shell.rawValue[...])
      }
    }
  }

  /// A monitor that the agent sets over DDC changes nothing that the desktop watches.
  func canShow(_ level: Level) -> Bool { level.isKeyboard ? noticesKeyboard : !level.name.hasPrefix("ddc-") }

  func show(_ level: Level, done: @escaping (Bool) -> Void) { done(true) }
}
