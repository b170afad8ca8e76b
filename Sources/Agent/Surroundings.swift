import Lights
import Linux

/// What the agent needs of the machine and of the user's files, or a stand-in for it in a test.
package protocol Surroundings: AnyObject {
  /// The backlight that a desktop takes for the screen's.
  var panel: Light? { get }
  /// The event nodes of each device that has a clone, such as `event7`.
  var clones: [(original: String, clone: String)] { get }

  /// True the first time that this user asks about `name`, and never again.
  func isFirstTime(for name: String) -> Bool

  /// Calls `onChange` when a file in the user's config folder is saved, until the result is released.
  func watch(config name: String, onChange: @escaping () -> Void) -> AnyObject?
}

/// The real ones.
package final class UserSurroundings: Surroundings {
  package static var configFolder: String { folder("XDG_CONFIG_HOME", or: ".config") }

  private let loop: EventLoop

  init(on loop: EventLoop) { self.loop = loop }

  package var panel: Light? { LightChoice(LightSettings(.backlight), among: Sysfs().lights()).best }

  package var clones: [(original: String, clone: String)] {
    Udev().eventNodes.compactMap { node in Clone.original(of: node).map { ($0, node.sysname) } }
  }

  package func isFirstTime(for name: String) -> Bool {
    Files.create("\(Self.folder("XDG_STATE_HOME", or: ".local/state"))/gestured/\(name)")
  }

  package func watch(config name: String, onChange: @escaping () -> Void) -> AnyObject? {
    try? FileWatcher("\(Self.configFolder)/\(name)", on: loop, onChange: onChange)
  }

  private static func folder(_ variable: String, or usual: String) -> String {
    environment(variable) ?? "\(environment("HOME") ?? "")/\(usual)"
  }
}
