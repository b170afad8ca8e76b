import CWayland
import CXkb
import Glibc
import Linux

/// A Wayland client that receives the keymap which the compositor sends to applications. The client has no
/// window, so it never receives a key press, and is not told which of the keymap's layouts is active.
final class WaylandKeymap {
  /// The first version of `wl_seat` whose keyboards can be released.
  private static let seatVersion: UInt32 = 3

  private let onChange: (Keymap?) -> Void
  private var seat: WaylandObject?
  private var keyboard: WaylandObject?

  /// Starts to follow the keymap. `onChange` receives nil when the compositor exits.
  init(_ connection: WaylandConnection, onChange: @escaping (Keymap?) -> Void) {
    self.onChange = onChange
    connection.bindAll(seat_interface(), versions: Self.seatVersion...Self.seatVersion) { [unowned self] in
      // Only the first seat is followed, because the service's devices belong to that seat.
      if seat == nil { follow($0) }
    }
  }

  private func follow(_ seat: WaylandObject) {
    self.seat = seat
    seat.onEvent = { [unowned self] event, arguments in
      guard event == "capabilities" else { return }
      if arguments[0].u & WL_SEAT_CAPABILITY_KEYBOARD.rawValue == 0 {
        keyboard = nil
      } else {
        followKeyboard()
      }
    }
    seat.onRemove = { [unowned self] in
      keyboard = nil
      self.seat = nil
      onChange(nil)
    }
  }

  private func followKeyboard() {
    guard keyboard == nil, let seat else { return }
    keyboard = WaylandObject(
      wl_seat_get_keyboard(seat.proxy), from: seat, destructor: UInt32(WL_KEYBOARD_RELEASE))
    keyboard?.onEvent = { [onChange] event, arguments in
      guard event == "keymap" else { return }
      let (descriptor, size) = (arguments[1].h, Int(arguments[2].u))
      defer { close(descriptor) }
      let isXKB = arguments[0].u == WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1.rawValue
      onChange(isXKB ? Self.read(descriptor, size: size) : nil)
    }
  }

  private static func read(_ descriptor: Int32, size: Int) -> Keymap? {
    guard let memory = mmap(nil, size, PROT_READ, MAP_PRIVATE, descriptor, 0), memory != MAP_FAILED else {
      return nil
    }
    defer { munmap(memory, size) }
    let text = memory.assumingMemoryBound(to: CChar.self)
    return Keymap {
      xkb_keymap_new_from_buffer(
        $0, text, strnlen(text, size), XKB_KEYMAP_FORMAT_TEXT_V1, XKB_KEYMAP_COMPILE_NO_FLAGS)
    }
  }
}
