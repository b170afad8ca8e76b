import CXkb
import Glibc
import Linux

/// A Wayland client that receives the keymap which the compositor sends to applications. The client has no
/// window, so it never receives a key press, and is not told which of the keymap's layouts is active.
final class WaylandKeymap {
  /// The first version of `wl_seat` whose keyboards can be released.
  private static let seatVersion: UInt32 = 3

  private let display: OpaquePointer
  private let onChange: (Keymap?) -> Void
  private var registry: OpaquePointer?
  private var seat: OpaquePointer?
  private var keyboard: OpaquePointer?
  private var input: Watch?

  /// Connects to the compositor that `WAYLAND_DISPLAY` names, and returns nil if that fails. `onChange`
  /// receives nil when the compositor exits.
  init?(on loop: EventLoop, onChange: @escaping (Keymap?) -> Void) {
    guard let display = wl_display_connect(nil) else { return nil }
    self.display = display
    self.onChange = onChange
    registry = wl_display_get_registry(display)
    listen(to: registry)
    wl_display_flush(display)
    input = try? Watch(wl_display_get_fd(display), on: loop) { [unowned self] in dispatch() }
  }

  deinit {
    input = nil
    for proxy in [keyboard, seat, registry].compactMap({ $0 }) { wl_proxy_destroy(proxy) }
    wl_display_disconnect(display)
  }

  /// Passes each event of a Wayland object to `handle`, by the event's name in the protocol.
  private func listen(to proxy: OpaquePointer?) {
    let dispatcher: wl_dispatcher_func_t = { context, _, _, message, arguments in
      guard let context, let event = String(nullable: message?.pointee.name), let arguments else { return 0 }
      Unmanaged<WaylandKeymap>.fromOpaque(context).takeUnretainedValue().handle(event, arguments)
      return 0
    }
    wl_proxy_add_dispatcher(proxy, dispatcher, Unmanaged.passUnretained(self).toOpaque(), nil)
  }

  private func handle(_ event: String, _ arguments: UnsafePointer<wl_argument>) {
    switch event {
    case "global" where String(nullable: arguments[1].s) == "wl_seat":
      bindSeat(arguments[0].u, version: arguments[2].u)
    case "capabilities": followKeyboard(arguments[0].u & WL_SEAT_CAPABILITY_KEYBOARD.rawValue != 0)
    case "keymap":
      let (descriptor, size) = (arguments[1].h, Int(arguments[2].u))
      defer { close(descriptor) }
      let isXKB = arguments[0].u == WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1.rawValue
      onChange(isXKB ? Self.read(descriptor, size: size) : nil)
    default: break
    }
  }

  /// Reads and dispatches events without blocking, which `wl_display_dispatch` does not guarantee.
  private func dispatch() {
    let hasRead = wl_display_prepare_read(display) != 0 || wl_display_read_events(display) == 0
    guard hasRead, wl_display_dispatch_pending(display) >= 0 else {
      input = nil
      return onChange(nil)
    }
    wl_display_flush(display)
  }

  /// Binds only the first seat, because the service's devices belong to that seat.
  private func bindSeat(_ name: UInt32, version: UInt32) {
    guard seat == nil, version >= Self.seatVersion else { return }
    seat = OpaquePointer(wl_registry_bind(registry, name, seat_interface(), Self.seatVersion))
    listen(to: seat)
  }

  private func followKeyboard(_ isPresent: Bool) {
    if isPresent, keyboard == nil {
      keyboard = wl_seat_get_keyboard(seat)
      listen(to: keyboard)
    } else if !isPresent, keyboard != nil {
      wl_keyboard_release(keyboard)
      keyboard = nil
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
