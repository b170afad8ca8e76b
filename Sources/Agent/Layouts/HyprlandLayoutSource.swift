import Formats
import Linux
import Wire

/// Reads which keyboard layout Hyprland applies to the service's virtual keyboard. Hyprland also sends its
/// `activelayout` event when a keyboard is added, so no other event is needed.
final class HyprlandLayoutSource: LayoutSource {
  /// The virtual keyboard's name in Hyprland, which replaces each space with a hyphen and may append a
  /// number.
  private static let deviceName = String(VirtualKeyboardIdentity.name.map { $0 == " " ? "-" : $0 })

  private(set) var activeLayout: ActiveLayout?
  private let environment: any SessionEnvironment
  private var events: (any ByteStream)?
  private var query: (any ByteStream)?
  /// Whether to query again, because the layout may have changed since the pending query was sent.
  private var isStale = false

  init(_ environment: any SessionEnvironment) { self.environment = environment }

  func followLayout(onChange: @escaping () -> Void) {
    guard let instance = environment.variable("HYPRLAND_INSTANCE_SIGNATURE"),
      let runtime = environment.variable("XDG_RUNTIME_DIR")
    else { return }
    let folder = "\(runtime)/hypr/\(instance)"
    events = environment.connect(to: folder + "/.socket2.sock") { [unowned self] bytes in
      guard let end = bytes.lastIndex(of: UInt8(ascii: "\n")) else { return }
      let lines = bytes[..<end].split(separator: UInt8(ascii: "\n"))
      bytes.removeFirst(end + 1)
      if lines.contains(where: { $0.starts(with: "activelayout>>".utf8) }) { ask(in: folder, onChange) }
    } onClose: { [unowned self] _ in
      activeLayout = nil
      events = nil
      query = nil
      onChange()
    }
    if events != nil { ask(in: folder, onChange) }
  }

  private func ask(in folder: String, _ onChange: @escaping () -> Void) {
    isStale = query != nil
    guard !isStale else { return }
    query = environment.connect(to: folder + "/.socket.sock") { _ in
    } onClose: { [unowned self] answer in
      query = nil
      let keyboard = JSON(answer)?["keyboards"].items.first {
        $0["name"].text?.hasPrefix(Self.deviceName) == true
      }
      activeLayout = keyboard?["active_keymap"].text.map(ActiveLayout.named)
      onChange()
      if isStale { ask(in: folder, onChange) }
    }
    query?.send(Array("j/devices".utf8))
  }
}
