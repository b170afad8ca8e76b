import Linux
import Wire
import X11

/// Follows the focused window, the outputs and the disabled touch devices on X11. The focus is known under
/// any window manager that follows EWMH.
final class X11State: DesktopStateSource {
  private static let (activeWindow, windowClass, windowState) = (
    "_NET_ACTIVE_WINDOW", "WM_CLASS", "_NET_WM_STATE"
  )
  /// The two device properties that disable a device. `xinput disable` sets the first. Desktops set the
  /// second, which has one byte for "disabled" and one for "disabled on external mouse".
  private static let (enabled, mode) = ("Device Enabled", "libinput Send Events Mode Enabled")
  /// The root window's property in which XScreenSaver publishes its state. The first 32-bit value is the atom
  /// `LOCK` or `BLANK`, or else zero.
  private static let saverStatus = "_SCREENSAVER_STATUS"

  private(set) var focus: FocusedWindow?
  private let environment: any SessionEnvironment
  private var server: (any XServer)?
  /// The send-events mode of each device, keyed by the name of its event node.
  private var sendEventsModes: [String: SendEvents] = [:]
  private var randrOutputs: [DisplayOutput] = []
  /// Whether a touchscreen follows its output only because udev gives it a calibration matrix that turns it.
  private var isTurnedByCalibration = false
  private var onChange: (DesktopStateChange) -> Void = { _ in }
  private var onLockChange: () -> Void = {}

  init(_ environment: any SessionEnvironment) { self.environment = environment }

  func start(onChange: @escaping (DesktopStateChange) -> Void) {
    self.onChange = onChange
    guard environment.isX11 else { return }
    server = environment.openDisplay { [unowned self] in handle($0) }
  }

  /// The service already applies udev's calibration matrix, so it must not turn such a touchscreen again.
  var outputs: [DisplayOutput] { isTurnedByCalibration ? [] : randrOutputs }

  func sendEvents(of node: TouchNode) -> SendEvents { sendEventsModes[node.sysname] ?? .enabled }

  private func handle(_ event: XEvent) {
    guard let server else { return }
    switch event {
    case .opened:
      server.watch(server.root)
      readFocus(from: server)
      readDevices(from: server)
      server.watchOutputs()
      readOutputs(from: server)
    case .windowProperty(let atom):
      if [Self.activeWindow, Self.windowClass, Self.windowState].map(server.atom).contains(atom) {
        readFocus(from: server)
      }
      if atom == server.atom(Self.saverStatus) { onLockChange() }
    case .coveringWindowClosed: onLockChange()
    case .devices: readDevices(from: server)
    case .extensionEvent: readOutputs(from: server)
    case .closed:
      focus = nil
      sendEventsModes = [:]
      randrOutputs = []
      self.server = nil
      onChange(.focus)
      onChange(.devices)
    }
  }

  private func readFocus(from server: any XServer) {
    focus = FocusedWindow()
    if let window = server.property(Self.activeWindow, of: server.root).words.first, window != 0 {
      server.watch(window)
      // `WM_CLASS` holds the instance name and then the class name, each ending in a zero byte.
      let names = server.property(Self.windowClass, of: window).split(separator: 0)
      let states = server.property(Self.windowState, of: window).words
      focus = FocusedWindow(
        application: names.last.map { String(decoding: $0, as: UTF8.self) },
        isFullscreen: states.contains(server.atom("_NET_WM_STATE_FULLSCREEN")))
    }
    onChange(.focus)
  }

  private func readOutputs(from server: any XServer) {
    randrOutputs = server.outputs.map { DisplayOutput(name: $0.name, transform: $0.quarterTurns) }
    onChange(.outputs)
  }

  private func readDevices(from server: any XServer) {
    sendEventsModes = [:]
    isTurnedByCalibration = false
    // A matrix that turns a device by 90, 180 or 270 degrees has a first entry of 0 or -1.
    let calibrated = environment.touchNodes.filter {
      !$0.isPad && $0.calibration?.split(separator: " ").first.flatMap { Float($0) } ?? 1 <= 0
    }
    for device in server.devices {
      let path = server.property("Device Node", ofDevice: device).prefix { $0 != 0 }
      let node = String(decoding: path, as: UTF8.self).fileName
      if calibrated.contains(where: { $0.sysname == node }) {
        let mapping = server.property("Coordinate Transformation Matrix", ofDevice: device).words
        if mapping.first.map(Float.init(bitPattern:)) ?? 1 > 0 { isTurnedByCalibration = true }
      }
      let mode = server.property(Self.mode, ofDevice: device)
      sendEventsModes[node] = SendEvents(
        isDisabled: server.property(Self.enabled, ofDevice: device) == [0] || mode.first == 1,
        besideMouse: mode.dropFirst().first == 1)
    }
    onChange(.devices)
  }
}

/// X11 has no concept of a screen lock. A locker must hide the desktop under a full-screen window that
/// bypasses the window manager, so such a window counts as a lock.
extension X11State: LockSource {
  func followLock(onChange: @escaping () -> Void) -> Bool {
    onLockChange = onChange
    return true
  }

  func checkLock(reply: @escaping (LockState?) -> Void) {
    guard let server else { return reply(nil) }
    let isSaverActive = server.property(Self.saverStatus, of: server.root).words.first ?? 0 != 0
    let state: LockState? = server.isXwayland ? nil : .unlocked
    reply(server.findCoveringWindow() || isSaverActive ? .locked : state)
  }
}

extension [UInt8] {
  /// The bytes of an X11 property, read as 32-bit values.
  var words: [UInt32] {
    withUnsafeBytes { bytes in
      (0..<count / 4).map { bytes.loadUnaligned(fromByteOffset: 4 * $0, as: UInt32.self) }
    }
  }
}
