import Lights
import Linux
import X11

/// What the agent needs of the machine and of the user's files, or a stand-in for it in a test.
package protocol Surroundings: AnyObject {
  /// The backlight that a desktop takes for the screen's.
  var panel: Light? { get }
  /// The event nodes of each device that has a clone, such as `event7`.
  var clones: [(original: String, clone: String)] { get }
  var touchNodes: [TouchNode] { get }
  /// Whether libinput would silence a pad that is to be off beside a mouse.
  var hasExternalMouse: Bool { get }
  /// The user's processes, each with the start of its name.
  var processes: [(id: Int32, name: String)] { get }
  /// logind's id for the session that the agent was started in.
  var ownSession: String? { get }
  /// Whether the same user is at the seat in a session other than that one.
  var isInOtherSession: Bool { get }

  /// From the session's environment.
  func variable(_ name: String) -> String?

  /// True the first time that this user asks about `name`, and never again.
  func isFirstTime(for name: String) -> Bool

  /// Calls `onChange` when a file in the user's config folder is saved, until the result is released.
  func watch(config name: String, onChange: @escaping () -> Void) -> AnyObject?

  /// The same for a file at any path.
  func watch(file path: String, onChange: @escaping () -> Void) -> AnyObject?

  /// Calls `onExit` when a process ends, unless the result has been released.
  func watch(process id: Int32, onExit: @escaping () -> Void) -> AnyObject?

  func fileExists(_ path: String) -> Bool

  /// Writes a file that lasts until the user logs out, and gives its path.
  func save(_ text: String, asRuntimeFile name: String) -> String?

  /// Nil if nobody listens. `onBytes` removes those that it has understood, and `onClose` gets the rest.
  func connect(
    to path: String, onBytes: @escaping (inout [UInt8]) -> Void, onClose: @escaping ([UInt8]) -> Void
  ) -> (any ByteStream)?

  func openDisplay(onEvent: @escaping (XEvent) -> Void) -> (any XServer)?
}

extension Surroundings {
  /// The name of the compositor's socket; nil in an X11 session.
  var waylandDisplay: String? { variable("XDG_SESSION_TYPE") == "x11" ? nil : variable("WAYLAND_DISPLAY") }
}

/// The real ones.
package final class UserSurroundings: Surroundings {
  private let loop: EventLoop

  /// A user unit belongs to no session, but the agent starts with a login, whose session then has the seat.
  package let ownSession =
    Seat.session.flatMap { $0.user == Process.user ? $0.id : nil } ?? Seat.primarySession(of: Process.user)

  init(on loop: EventLoop) { self.loop = loop }

  package var isInOtherSession: Bool {
    Seat.session.map { $0.user == Process.user && $0.id != ownSession } ?? false
  }

  package var processes: [(id: Int32, name: String)] { Process.ofThisUser() }

  package var panel: Light? { LightChoice.panel(among: Sysfs().lights()) }

  package var clones: [(original: String, clone: String)] {
    Udev().eventNodes.compactMap { node in Clone.original(of: node).map { ($0, node.sysname) } }
  }

  package var touchNodes: [TouchNode] {
    let nodes = Udev().eventNodes.filter { $0.kind != nil }
    let silent = nodes.compactMap(Clone.original)
    return nodes.filter { !silent.contains($0.sysname) }.map {
      TouchNode($0.sysname, name: $0.name, isPad: $0.kind == .touchpad, isBuiltIn: $0.isBuiltIn)
    }
  }

  /// libinput's `evdev_tag_external_mouse` takes any on USB or Bluetooth, which are buses 3 and 5.
  package var hasExternalMouse: Bool {
    Udev().eventNodes.contains {
      $0.has("ID_INPUT_MOUSE") && $0.kind == nil && ["3/", "5/"].contains(where: $0.product.hasPrefix)
    }
  }

  package func variable(_ name: String) -> String? { environment(name) }

  package func isFirstTime(for name: String) -> Bool {
    Files.create("\(UserFolder.state)/gestured/\(name)")
  }

  package func watch(config name: String, onChange: @escaping () -> Void) -> AnyObject? {
    watch(file: "\(UserFolder.config)/\(name)", onChange: onChange)
  }

  package func watch(file path: String, onChange: @escaping () -> Void) -> AnyObject? {
    let report = { (error: SystemError) in
      Log.writeNow(
        "gestured: \(error), so its changes will be missed; raise the limits under fs.inotify, and restart the agent"
      )
    }
    do { return try FileWatcher(path, on: loop, onFailure: report, onChange: onChange) } catch {
      report(error)
      return nil
    }
  }

  package func watch(process id: Int32, onExit: @escaping () -> Void) -> AnyObject? {
    try? Process.watch(id, on: loop, onExit: onExit)
  }

  package func fileExists(_ path: String) -> Bool { Files.exists(path) }

  package func save(_ text: String, asRuntimeFile name: String) -> String? {
    guard let folder = environment("XDG_RUNTIME_DIR"), let file = try? Output(path: "\(folder)/\(name)")
    else { return nil }
    file.write(text)
    return (try? file.finish()).map { "\(folder)/\(name)" }
  }

  package func connect(
    to path: String, onBytes: @escaping (inout [UInt8]) -> Void, onClose: @escaping ([UInt8]) -> Void
  ) -> (any ByteStream)? {
    try? SocketStream(to: path, on: loop, onBytes: onBytes, onClose: onClose)
  }

  package func openDisplay(onEvent: @escaping (XEvent) -> Void) -> (any XServer)? {
    XConnection(on: loop, onEvent: onEvent)
  }
}
