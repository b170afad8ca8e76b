import Formats
import Linux
import Wire

/// Follows sway's focused window, disabled touch devices and keyboard layout, over the socket that
/// sway-ipc(7) describes.
final class Sway: DesktopStateSource, LayoutSource {
  /// The types of sway's IPC messages and events that the agent uses, numbered as in sway-ipc(7).
  private enum MessageType: UInt32 {
    case subscribe = 2
    case tree = 4
    case inputs = 100
    case seats = 101
    case workspaceEvent = 0x8000_0000
    case windowEvent = 0x8000_0003
    case inputEvent = 0x8000_0015
  }

  /// Every IPC message starts with these bytes, followed by the payload's length and the message's type, both
  /// in the machine's byte order.
  private static let magic = Array("i3-ipc".utf8)
  private static let headerSize = magic.count + 8

  private(set) var focus: FocusedWindow?
  /// The active layout of the service's virtual keyboard. In sway each keyboard has its own layout.
  private(set) var activeLayout: ActiveLayout? { didSet { if activeLayout != oldValue { onLayoutChange() } } }
  private var onLayoutChange: () -> Void = {}
  private let environment: any SessionEnvironment
  private var stream: (any ByteStream)?
  /// The send-events mode of each device, keyed by the device's name because sway does not report event
  /// nodes.
  private var sendEventsModes: [String: SendEvents] = [:]
  private var onChange: (DesktopStateChange) -> Void = { _ in }
  /// The completion handler of the pending lock check.
  private var lockReply: ((LockState?) -> Void)?

  init(_ environment: any SessionEnvironment) { self.environment = environment }

  func start(onChange: @escaping (DesktopStateChange) -> Void) {
    self.onChange = onChange
    guard let path = environment.variable("SWAYSOCK") else { return }
    stream = environment.connect(to: path) { [unowned self] in
      read(&$0)
    } onClose: { [unowned self] _ in
      focus = nil
      sendEventsModes = [:]
      stream = nil
      lockReply.take()?(.unknown)
      onChange(.focus)
      onChange(.devices)
    }
    send(.subscribe, #"["window", "workspace", "input"]"#)
    send(.tree)
    send(.inputs)
  }

  func followLayout(onChange: @escaping () -> Void) { onLayoutChange = onChange }

  func sendEvents(of node: TouchNode) -> SendEvents { sendEventsModes[node.name] ?? .enabled }

  private func send(_ kind: MessageType, _ payload: String = "") {
    let words = [UInt32(payload.utf8.count), kind.rawValue]
    stream?.send(Self.magic + words.withUnsafeBytes(Array.init) + payload.utf8)
  }

  private func read(_ bytes: inout [UInt8]) {
    while bytes.count >= Self.headerSize {
      let words = bytes.withUnsafeBytes {
        $0.loadUnaligned(fromByteOffset: Self.magic.count, as: SIMD2<UInt32>.self)
      }
      let end = Self.headerSize + Int(words[0])
      guard bytes.count >= end else { return }
      if let kind = MessageType(rawValue: words[1]) {
        handle(kind, JSON(bytes[Self.headerSize..<end]) ?? .null)
      }
      bytes.removeFirst(end)
    }
  }

  private func handle(_ kind: MessageType, _ message: JSON) {
    switch kind {
    case .subscribe: break
    // Fetch the tree, because an event does not show that a workspace is empty or that a window's parent is
    // fullscreen.
    case .windowEvent, .workspaceEvent: if message["change"].text != "title" { send(.tree) }
    case .inputEvent: send(.inputs)
    case .tree:
      focus = Self.focus(in: message, isFullscreen: false) ?? FocusedWindow()
      onChange(.focus)
    case .seats:
      let focuses = message.items.map { $0["focus"].whole ?? 0 }
      lockReply.take()?(focuses.isEmpty ? .unknown : focuses.allSatisfy { $0 == 0 } ? .locked : .unlocked)
    case .inputs:
      sendEventsModes = [:]
      for input in message.items where ["touchpad", "touch"].contains(input["type"].text) {
        sendEventsModes[input["name"].text ?? ""] = SendEvents(word: input["libinput"]["send_events"].text)
      }
      onChange(.devices)
      activeLayout =
        message.items.filter { $0["name"].text == VirtualKeyboardIdentity.name }
        .compactMap { $0["xkb_active_layout_name"].text.map(ActiveLayout.named) }.first
    }
  }

  private static func focus(in node: JSON, isFullscreen: Bool) -> FocusedWindow? {
    // sway reports every workspace as fullscreen, so a workspace's own mode is ignored.
    let isFullscreen =
      isFullscreen || node["type"].text != "workspace" && node["fullscreen_mode"].whole ?? 0 != 0
    guard node["focused"] == .flag(true) else {
      let children = node["nodes"].items + node["floating_nodes"].items
      return children.lazy.compactMap { focus(in: $0, isFullscreen: isFullscreen) }.first
    }
    return FocusedWindow(
      application: node["app_id"].text ?? node["window_properties"]["class"].text, isFullscreen: isFullscreen)
  }
}

/// sway does not report a screen lock. A lock takes the focus away from every window, however, so the screen
/// counts as locked when no seat has a focus. A launcher or menu that takes the keyboard has the same effect,
/// and so also counts as a lock.
extension Sway: LockSource {
  func followLock(onChange: @escaping () -> Void) -> Bool { false }

  func checkLock(reply: @escaping (LockState?) -> Void) {
    guard stream != nil else { return reply(nil) }
    lockReply = reply
    send(.seats)
  }
}
