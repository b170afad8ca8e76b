import Formats
import Linux
import Wire

/// Follows Hyprland's focused window. Hyprland's event socket signals that the focus may have changed, and
/// its request socket answers one query for each connection.
final class HyprlandState: DesktopStateSource {
  private static let events = ["activewindowv2>>", "fullscreen>>"]
  /// The bit in a window's `fullscreen` field that means fullscreen. The bit below means maximized.
  private static let fullscreen = 2

  private(set) var focus: FocusedWindow?
  private let environment: any SessionEnvironment
  private var folder = ""
  private var eventStream: (any ByteStream)?
  private var query: (any ByteStream)?
  private var lockQuery: (any ByteStream)?
  /// Whether to query again, because the focus may have changed since the pending query was sent.
  private var isStale = false
  private var onChange: (DesktopStateChange) -> Void = { _ in }

  init(_ environment: any SessionEnvironment) { self.environment = environment }

  func start(onChange: @escaping (DesktopStateChange) -> Void) {
    self.onChange = onChange
    guard let instance = environment.variable("HYPRLAND_INSTANCE_SIGNATURE"),
      let runtime = environment.variable("XDG_RUNTIME_DIR")
    else { return }
    folder = "\(runtime)/hypr/\(instance)"
    eventStream = environment.connect(to: folder + "/.socket2.sock") { [unowned self] in
      read(&$0)
    } onClose: { [unowned self] _ in
      focus = nil
      eventStream = nil
      query = nil
      onChange(.focus)
    }
    if eventStream != nil { ask() }
  }

  /// Always returns `enabled`, because Hyprland's IPC does not report disabled devices.
  func sendEvents(of node: TouchNode) -> SendEvents { .enabled }

  private func read(_ bytes: inout [UInt8]) {
    guard let end = bytes.lastIndex(of: UInt8(ascii: "\n")) else { return }
    let hasFocusEvent = bytes[..<end].split(separator: UInt8(ascii: "\n")).contains { line in
      Self.events.contains { line.starts(with: $0.utf8) }
    }
    bytes.removeFirst(end + 1)
    if hasFocusEvent { ask() }
  }

  private func ask() {
    isStale = query != nil
    guard !isStale else { return }
    query = environment.connect(to: folder + "/.socket.sock") { _ in
    } onClose: { [unowned self] answer in
      let window = JSON(answer) ?? .null
      query = nil
      focus = FocusedWindow(
        application: window["class"].text,
        isFullscreen: (window["fullscreen"].whole ?? 0) & Self.fullscreen != 0)
      onChange(.focus)
      if isStale { ask() }
    }
    query?.send(Array("j/activewindow".utf8))
  }
}

/// From release 0.41, Hyprland reports whether the screen is locked, whichever locker is used. Its sockets
/// send no event when the lock changes.
extension HyprlandState: LockSource {
  func followLock(onChange: @escaping () -> Void) -> Bool { false }

  func checkLock(reply: @escaping (LockState?) -> Void) {
    guard eventStream != nil else { return reply(nil) }
    lockQuery = environment.connect(to: folder + "/.socket.sock") { _ in
    } onClose: { [unowned self] answer in
      lockQuery = nil
      let isLocked = (JSON(answer) ?? .null)["locked"]
      reply(isLocked == .flag(true) ? .locked : isLocked == .flag(false) ? .unlocked : .unknown)
    }
    guard let lockQuery else { return reply(.unknown) }
    lockQuery.send(Array("j/locked".utf8))
  }
}
