import Lights
import Linux
import X11

/// The agent's access to its login session: input devices, processes, environment variables, files and
/// sockets. Tests supply a fake.
package protocol SessionEnvironment: AnyObject {
  /// The backlight that a desktop would treat as the built-in screen's.
  var panel: Light? { get }
  /// The event nodes, such as `event7`, of each grabbed device and of the uinput clone that replaces that
  /// device.
  var clones: [(original: String, clone: String)] { get }
  var touchNodes: [TouchNode] { get }
  /// Whether an external mouse is connected, which makes libinput disable a touchpad in the mode "disabled on
  /// external mouse".
  var hasExternalMouse: Bool { get }
  /// The user's processes. The kernel truncates each name, so `name` may be only a prefix.
  var processes: [(id: Int32, name: String)] { get }
  /// logind's id for the session that the agent was started in.
  var ownSession: String? { get }
  /// Whether the seat's active session belongs to the same user but is not `ownSession`.
  var isInOtherSession: Bool { get }

  /// Returns the value of one of the session's environment variables.
  func variable(_ name: String) -> String?

  /// Returns true on the first call with `name` for this user, and false ever after, even in later sessions.
  func isFirstTime(for name: String) -> Bool

  /// Calls `onChange` when a file in the user's config folder is saved, until the result is released.
  func watch(config name: String, onChange: @escaping () -> Void) -> AnyObject?

  /// Calls `onChange` when the file at `path` is saved, until the result is released.
  func watch(file path: String, onChange: @escaping () -> Void) -> AnyObject?

  /// Calls `onChange` when an input device comes or goes, until the result is released.
  func watchInputDevices(onChange: @escaping () -> Void) -> AnyObject?

  /// Calls `onExit` when a process ends, unless the result has been released.
  func watch(process id: Int32, onExit: @escaping () -> Void) -> AnyObject?

  /// Returns the arguments of a process as one text, which is empty if the process has ended.
  func commandLine(of process: Int32) -> String

  func fileExists(_ path: String) -> Bool

  /// Writes a file that lasts until the user logs out, and returns the file's path.
  func save(_ text: String, asRuntimeFile name: String) -> String?

  /// Connects to a Unix socket, and returns nil if no server listens there. `onBytes` removes the bytes that
  /// it has parsed from the buffer, and `onClose` receives the remaining bytes.
  func connect(
    to path: String, onBytes: @escaping (inout [UInt8]) -> Void, onClose: @escaping ([UInt8]) -> Void
  ) -> (any ByteStream)?

  func openDisplay(onEvent: @escaping (XEvent) -> Void) -> (any XServer)?
}

extension SessionEnvironment {
  /// The name of the Wayland compositor's socket, or nil in an X11 session.
  var waylandDisplay: String? { variable("XDG_SESSION_TYPE") == "x11" ? nil : variable("WAYLAND_DISPLAY") }

  /// Whether an X server is the session's display. Xwayland does not count, because it knows only X11 windows, and
  /// connecting would start it.
  var isX11: Bool { waylandDisplay == nil && variable("DISPLAY") != nil }

  /// Whether GNOME Shell's bus name is GNOME Shell's. Three other desktops own it too, for GNOME's settings daemon.
  var mayBeGNOME: Bool { !["budgie", "pantheon", "phosh"].contains(desktopName) }

  /// The first name in `XDG_CURRENT_DESKTOP`, in lower case. Later names do not count, because `Budgie:GNOME`
  /// does not behave as GNOME does.
  var desktopName: String { variable("XDG_CURRENT_DESKTOP")?.prefix { $0 != ":" }.lowercased() ?? "" }
}

/// The `SessionEnvironment` of a real login session, which uses udev, logind and the file system.
package final class UserSessionEnvironment: SessionEnvironment {
  private let loop: EventLoop

  /// A systemd user unit belongs to no logind session. The agent starts at login, however, so the session
  /// that is active at that moment is taken as the agent's own.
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
    let grabbed = nodes.compactMap(Clone.original)
    return nodes.filter { !grabbed.contains($0.sysname) }.map {
      TouchNode(
        $0.sysname, name: $0.name, isPad: $0.kind == .touchpad, isBuiltIn: $0.isBuiltIn,
        calibration: $0.properties["LIBINPUT_CALIBRATION_MATRIX"])
    }
  }

  /// libinput's `evdev_tag_external_mouse` counts any mouse on USB or Bluetooth, which are bus types 3 and 5.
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

  package func watchInputDevices(onChange: @escaping () -> Void) -> AnyObject? {
    let udev = Udev()
    try? udev.monitor(["input"], on: loop) { _ in onChange() }
    return udev
  }

  package func watch(process id: Int32, onExit: @escaping () -> Void) -> AnyObject? {
    try? Process.watch(id, on: loop, onExit: onExit)
  }

  package func commandLine(of process: Int32) -> String {
    String(decoding: (try? Files.read("/proc/\(process)/cmdline", limit: 4096)) ?? [], as: UTF8.self)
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
