import Formats
import Linux
import Wire

/// Follows Hyprland's keyboard layout and screen lock. Hyprland's event socket signals that the layout
/// may have changed, and its request socket answers one query for each connection.
final class Hyprland: LayoutSource, LockSource {
  /// The virtual keyboard's name in Hyprland, which replaces each space with a hyphen and may append a
  /// number.
  private static let keyboardName = String(VirtualKeyboardIdentity.name.map { $0 == " " ? "-" : $0 })

  private(set) var activeLayout: ActiveLayout? { didSet { onLayoutChange?() } }
  private let environment: any SessionEnvironment
  private var folder = ""
  private var eventStream: (any ByteStream)?
  /// The queries that await an answer, keyed by their text. A query is stale if its subject may have changed
  /// since the query was sent.
  private var queries: [String: (stream: any ByteStream, isStale: Bool)] = [:]
  /// This callback is nil until a gesture needs the layout.
  private var onLayoutChange: (() -> Void)?

  init(_ environment: any SessionEnvironment) {
    self.environment = environment
    guard let instance = environment.variable("HYPRLAND_INSTANCE_SIGNATURE"),
      let runtime = environment.variable("XDG_RUNTIME_DIR")
    else { return }
    folder = "\(runtime)/hypr/\(instance)"
    eventStream = environment.connect(to: folder + "/.socket2.sock") { [unowned self] in
      read(&$0)
    } onClose: { [unowned self] _ in
      eventStream = nil
      activeLayout = nil
    }
  }

  func followLayout(onChange: @escaping () -> Void) {
    onLayoutChange = onChange
    askLayout()
  }

  /// Returns false, because Hyprland's sockets send no event when the lock changes.
  func followLock(onChange: @escaping () -> Void) -> Bool { false }

  /// From release 0.41, Hyprland reports whether the screen is locked, whichever locker is used.
  func checkLock(reply: @escaping (LockState?) -> Void) {
    guard eventStream != nil else { return reply(nil) }
    ask("j/locked") {
      reply($0["locked"] == .flag(true) ? .locked : $0["locked"] == .flag(false) ? .unlocked : .unknown)
    }
  }

  private func read(_ bytes: inout [UInt8]) {
    guard let end = bytes.lastIndex(of: UInt8(ascii: "\n")) else { return }
    let lines = bytes[..<end].split(separator: UInt8(ascii: "\n"))
    // Hyprland also sends this event when a keyboard is added.
    let hasChanged = lines.contains { $0.starts(with: "activelayout>>".utf8) }
    bytes.removeFirst(end + 1)
    if hasChanged, onLayoutChange != nil { askLayout() }
  }

  private func askLayout() {
    ask("j/devices") { [unowned self] devices in
      let keyboard = devices["keyboards"].items.first {
        $0["name"].text?.hasPrefix(Self.keyboardName) == true
      }
      activeLayout = keyboard?["active_keymap"].text.map(ActiveLayout.named)
    }
  }

  /// Sends a query if Hyprland is running. If the same query is still pending, it is repeated after its
  /// answer. `handle` receives `null` if the query fails.
  private func ask(_ query: String, then handle: @escaping (JSON) -> Void) {
    queries[query]?.isStale = true
    guard eventStream != nil, queries[query] == nil else { return }
    let stream = environment.connect(to: folder + "/.socket.sock") { _ in
    } onClose: { [unowned self] answer in
      let isStale = queries.removeValue(forKey: query)?.isStale == true
      handle(JSON(answer) ?? .null)
      if isStale { ask(query, then: handle) }
    }
    guard let stream else { return handle(.null) }
    queries[query] = (stream, false)
    stream.send(Array(query.utf8))
  }
}
