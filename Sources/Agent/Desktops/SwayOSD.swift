import Config
import Linux
import Wire

/// Shows the level in SwayOSD, the indicator of many wlroots desktops. The agent runs `swayosd-client`,
/// because SwayOSD's D-Bus interface changes between releases and the command does not.
final class SwayOSD: DesktopIndicator {
  private static let server = "org.erikreider.swayosd-server"
  /// The timeout for `swayosd-client`, which normally takes tens of milliseconds. A command that hangs must
  /// not block later levels.
  private static let timeLimit = Duration.seconds(2)

  let indicator = AgentConfig.Indicator.swayosd
  private let bus: any MessageBus
  private let children: ChildProcesses

  init(_ bus: any MessageBus, _ children: ChildProcesses) {
    self.bus = bus
    self.children = children
    bus.follow(Self.server)
  }

  var isPresent: Bool { bus.isOwned(Self.server) }

  /// Shows the level. Before SwayOSD 0.2.1 the command lacks these options, and fails.
  func show(_ level: Level, done: @escaping (Bool) -> Void) {
    let arguments = [
      "swayosd-client", "--custom-progress", "\(Double(level.percent) / 100)", "--custom-icon", level.icon,
    ]
    children.start(arguments, timeLimit: Self.timeLimit) { done($0 == .success) }
  }
}
