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
  // libwayland keeps pointers to the listeners, so each listener needs a stable address.
  private let registryListener = UnsafeMutablePointer<wl_registry_listener>.allocate(capacity: 1)
  private let seatListener = UnsafeMutablePointer<wl_seat_listener>.allocate(capacity: 1)
  private let keyboardListener = UnsafeMutablePointer<wl_keyboard_listener>.allocate(capacity: 1)

  /// Connects to the compositor that `WAYLAND_DISPLAY` names, and returns nil if that fails. `onChange`
  /// receives nil when the compositor exits.
  init?(on loop: EventLoop, onChange: @escaping (Keymap?) -> Void) {
    guard let display = wl_display_connect(nil) else { return nil }
    self.display = display
    self.onChange = onChange
    fillListeners()
    registry = wl_display_get_registry(display)
    wl_registry_add_listener(registry, registryListener, context)
    wl_display_flush(display)
    input = try? Watch(wl_display_get_fd(display), on: loop) { [unowned self] in dispatch() }
  }

  deinit {
    input = nil
    for proxy in [keyboard, seat, registry].compactMap({ $0 }) { wl_proxy_destroy(proxy) }
    wl_display_disconnect(display)
    registryListener.deallocate()
    seatListener.deallocate()
    keyboardListener.deallocate()
  }

  private var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  private static func owner(of context: UnsafeMutableRawPointer?) -> WaylandKeymap? {
    context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  private func fillListeners() {
    registryListener.initialize(to: wl_registry_listener())
    registryListener.pointee.global = { context, _, name, interface, version in
      guard String(nullable: interface) == "wl_seat" else { return }
      WaylandKeymap.owner(of: context)?.bindSeat(name, version: version)
    }
    registryListener.pointee.global_remove = { _, _, _ in }
    seatListener.initialize(to: wl_seat_listener())
    seatListener.pointee.capabilities = { context, _, capabilities in
      WaylandKeymap.owner(of: context)?.followKeyboard(
        capabilities & WL_SEAT_CAPABILITY_KEYBOARD.rawValue != 0)
    }
    seatListener.pointee.name = { _, _, _ in }
    keyboardListener.initialize(to: wl_keyboard_listener())
    keyboardListener.pointee.keymap = { context, _, format, descriptor, size in
      defer { close(descriptor) }
      let isXKB = format == WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1.rawValue
      WaylandKeymap.owner(of: context)?.onChange(
        isXKB ? WaylandKeymap.read(descriptor, size: Int(size)) : nil)
    }
    keyboardListener.pointee.enter = { _, _, _, _, _ in }
    keyboardListener.pointee.leave = { _, _, _, _ in }
    keyboardListener.pointee.key = { _, _, _, _, _, _ in }
    keyboardListener.pointee.modifiers = { _, _, _, _, _, _, _ in }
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
    wl_seat_add_listener(seat, seatListener, context)
  }

  private func followKeyboard(_ isPresent: Bool) {
    if isPresent, keyboard == nil {
      keyboard = wl_seat_get_keyboard(seat)
      wl_keyboard_add_listener(keyboard, keyboardListener, context)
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
