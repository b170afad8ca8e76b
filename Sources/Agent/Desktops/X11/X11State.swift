import Linux
import Wire
import X11

/// The focus under any window manager that follows EWMH, and each device's switch, from the server's properties.
final class X11State: Informant {
  private static let (activeWindow, windowClass, windowState) = (
    "_NET_ACTIVE_WINDOW", "WM_CLASS", "_NET_WM_STATE"
  )
  /// `xinput disable` sets the first, and desktops the second: a byte for "off", and one for "off beside a mouse".
  private static let (enabled, mode) = ("Device Enabled", "libinput Send Events Mode Enabled")
  /// XScreenSaver's property of the root. Its first word is the atom `LOCK` or `BLANK`, or else zero.
  private static let saverStatus = "_SCREENSAVER_STATUS"

  private(set) var focus: FocusedWindow?
  private let surroundings: any Surroundings
  private var server: (any XServer)?
  /// By event node.
  private var switches: [String: SendEvents] = [:]
  private var onChange: (News) -> Void = { _ in }
  private var onLockChange: () -> Void = {}

  init(_ surroundings: any Surroundings) { self.surroundings = surroundings }

  func start(onChange: @escaping (News) -> Void) {
    self.onChange = onChange
    // Xwayland knows only its own windows, and a connection would start it.
    guard surroundings.waylandDisplay == nil, surroundings.variable("DISPLAY") != nil else { return }
    server = surroundings.openDisplay { [unowned self] in handle($0) }
  }

  func sendEvents(of node: TouchNode) -> SendEvents { switches[node.sysname] ?? .enabled }

  private func handle(_ event: XEvent) {
    guard let server else { return }
    switch event {
    case .opened:
      server.watch(server.root)
      readFocus(from: server)
      readDevices(from: server)
    case .windowProperty(let atom):
      if [Self.activeWindow, Self.windowClass, Self.windowState].map(server.atom).contains(atom) {
        readFocus(from: server)
      }
      if atom == server.atom(Self.saverStatus) { onLockChange() }
    case .coverChanged: onLockChange()
    case .devices: readDevices(from: server)
    case .closed:
      (focus, switches, self.server) = (nil, [:], nil)
      onChange(.focus)
      onChange(.devices)
    }
  }

  private func readFocus(from server: any XServer) {
    focus = FocusedWindow()
    if let window = server.property(Self.activeWindow, of: server.root).words.first, window != 0 {
      server.watch(window)
      // The instance's name comes first, and each ends with a zero.
      let names = server.property(Self.windowClass, of: window).split(separator: 0)
      let states = server.property(Self.windowState, of: window).words
      focus = FocusedWindow(
        application: names.last.map { String(decoding: $0, as: UTF8.self) },
        isFullscreen: states.contains(server.atom("_NET_WM_STATE_FULLSCREEN")))
    }
    onChange(.focus)
  }

  private func readDevices(from server: any XServer) {
    switches = [:]
    for device in server.devices {
      let node = server.property("Device Node", ofDevice: device).prefix { $0 != 0 }
      let mode = server.property(Self.mode, ofDevice: device)
      switches[String(decoding: node, as: UTF8.self).fileName] = SendEvents(
        isDisabled: server.property(Self.enabled, ofDevice: device) == [0] || mode.first == 1,
        besideMouse: mode.dropFirst().first == 1)
    }
    onChange(.devices)
  }
}

/// X11 has no notion of a lock, but a locker has to hide the desktop under a window that no window manager moves.
extension X11State: LockSource {
  func followLock(onChange: @escaping () -> Void) -> Bool {
    onLockChange = onChange
    return true
  }

  func checkLock(reply: @escaping (LockState?) -> Void) {
    guard let server else { return reply(nil) }
    let isSaverActive = server.property(Self.saverStatus, of: server.root).words.first ?? 0 != 0
    let state: LockState? = server.isXwayland ? nil : .unlocked
    reply(server.findCover() || isSaverActive ? .locked : state)
  }
}

extension [UInt8] {
  /// As a property of 32-bit values.
  fileprivate var words: [UInt32] {
    withUnsafeBytes { bytes in
      (0..<count / 4).map { bytes.loadUnaligned(fromByteOffset: 4 * $0, as: UInt32.self) }
    }
  }
}
