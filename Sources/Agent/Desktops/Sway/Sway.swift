import Config
import Formats
import Linux
import Wire

/// Follows sway's disabled touch devices and keyboard layout, and sends it commands, over the socket that
/// sway-ipc(7) describes.
final class Sway: DesktopStateSource, LayoutSource {
  /// The types of sway's IPC messages and events that the agent uses, numbered as in sway-ipc(7).
  private enum MessageType: UInt32 {
    case command = 0
    case subscribe = 2
    case inputs = 100
    case seats = 101
    case inputEvent = 0x8000_0015
  }

  /// Every IPC message starts with these bytes, followed by the payload's length and the message's type, both
  /// in the machine's byte order.
  private static let magic = Array("i3-ipc".utf8)
  private static let headerSize = magic.count + 8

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
      sendEventsModes = [:]
      stream = nil
      lockReply.take()?(.unknown)
      onChange(.devices)
    }
    send(.subscribe, #"["input"]"#)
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
    case .command, .subscribe: break
    case .inputEvent: send(.inputs)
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
}

/// sway tiles its windows, so it has nothing like maximizing, minimizing or showing the desktop.
extension Sway: ActionPerformer {
  private static let commands: [DesktopAction: String] = [
    .nextWorkspace: "workspace next_on_output", .previousWorkspace: "workspace prev_on_output",
    .closeWindow: "kill", .switchWindows: "focus next",
  ]

  var actions: Set<DesktopAction> { stream == nil ? [] : Set(Self.commands.keys) }

  /// The connection is made before the actions are first read, and the agent ends with sway.
  func followActions(onChange: @escaping () -> Void) {}

  func perform(_ action: DesktopAction) { if let command = Self.commands[action] { send(.command, command) } }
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
