import CXcb
import CXkb
import Linux
import Wire
import X11

/// Follows the keymap and the active layout that an X server applies to the service's virtual keyboard. In
/// X11 each keyboard has its own keymap, which applications receive when that keyboard types, but the index
/// of the active layout is always the core keyboard's.
final class X11Keymap {
  private let onChange: (Keymap?, _ activeIndex: Int?) -> Void
  private var server: XConnection?
  private var core: Int32 = 0

  /// Connects to the X server that `DISPLAY` names, and returns nil if that fails. `onChange` receives nil
  /// when the server exits.
  init?(on loop: EventLoop, onChange: @escaping (Keymap?, _ activeIndex: Int?) -> Void) {
    self.onChange = onChange
    server = XConnection(on: loop) { [unowned self] in $0 == .closed ? onChange(nil, nil) : read() }
    guard let connection = server?.connection,
      xkb_x11_setup_xkb_extension(
        connection, UInt16(XKB_X11_MIN_MAJOR_XKB_VERSION), UInt16(XKB_X11_MIN_MINOR_XKB_VERSION),
        XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS, nil, nil, nil, nil) == 1
    else { return nil }
    core = xkb_x11_get_core_keyboard_device_id(connection)
    watchKeymap(of: core)
    watchActiveIndex()
  }

  private func read() {
    guard let server else { return }
    let device = server.keyboard(named: VirtualKeyboardIdentity.name).map(Int32.init) ?? core
    watchKeymap(of: device)
    let keymap = Keymap {
      xkb_x11_keymap_new_from_device($0, server.connection, device, XKB_KEYMAP_COMPILE_NO_FLAGS)
    }
    let cookie = xcb_xkb_get_state(server.connection, UInt16(clamping: core))
    onChange(keymap, server.awaitReply(cookie, xcb_xkb_get_state_reply) { Int($0.pointee.group) })
  }

  private func watchKeymap(of device: Int32) {
    let events = UInt16(
      XCB_XKB_EVENT_TYPE_NEW_KEYBOARD_NOTIFY.rawValue | XCB_XKB_EVENT_TYPE_MAP_NOTIFY.rawValue)
    let parts = UInt16(XCB_XKB_MAP_PART_KEY_TYPES.rawValue | XCB_XKB_MAP_PART_KEY_SYMS.rawValue)
    var details = xcb_xkb_select_events_details_t()
    xcb_xkb_select_events_aux(
      server?.connection, UInt16(clamping: device), events, 0, events, parts, parts, &details)
  }

  /// Subscribes to changes of the active layout. No other part of the keyboard's state is selected, so the
  /// agent never learns which modifiers the user presses.
  private func watchActiveIndex() {
    var details = xcb_xkb_select_events_details_t()
    details.affectState = UInt16(XCB_XKB_STATE_PART_GROUP_STATE.rawValue)
    details.stateDetails = details.affectState
    let events = UInt16(XCB_XKB_EVENT_TYPE_STATE_NOTIFY.rawValue)
    xcb_xkb_select_events_aux(server?.connection, UInt16(clamping: core), events, 0, 0, 0, 0, &details)
  }
}
