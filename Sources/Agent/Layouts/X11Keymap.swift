import CXcb
import CXkb
import Glibc
import Linux
import Wire

/// Follows the keymap and the active layout that an X server applies to the service's virtual keyboard. In
/// X11 each keyboard has its own keymap, which applications receive when that keyboard types, but the index
/// of the active layout is always the core keyboard's.
final class X11Keymap {
  private let connection: OpaquePointer
  private let core: Int32
  private let onChange: (Keymap?, _ activeIndex: Int?) -> Void
  private var input: Watch?

  /// Connects to the X server that `DISPLAY` names, and returns nil if that fails. `onChange` is called once
  /// before the initializer returns, and receives nil when the server exits.
  init?(on loop: EventLoop, onChange: @escaping (Keymap?, _ activeIndex: Int?) -> Void) {
    guard let connection = xcb_connect(nil, nil) else { return nil }
    guard xcb_connection_has_error(connection) == 0,
      let root = xcb_setup_roots_iterator(xcb_get_setup(connection)).data?.pointee.root,
      xkb_x11_setup_xkb_extension(
        connection, UInt16(XKB_X11_MIN_MAJOR_XKB_VERSION), UInt16(XKB_X11_MIN_MINOR_XKB_VERSION),
        XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS, nil, nil, nil, nil) == 1
    else {
      xcb_disconnect(connection)
      return nil
    }
    self.connection = connection
    self.onChange = onChange
    core = xkb_x11_get_core_keyboard_device_id(connection)
    watchDevices(of: root)
    watchKeymap(of: core)
    watchActiveIndex()
    input = try? Watch(xcb_get_file_descriptor(connection), on: loop) { [unowned self] in update(isDue: false)
    }
    update(isDue: true)
  }

  deinit {
    input = nil
    xcb_disconnect(connection)
  }

  /// Rereads the keymap until libxcb's queue is empty. Events that arrive during the wait for a reply stay in
  /// that queue and do not wake the event loop.
  private func update(isDue: Bool) {
    if isDue { read() }
    while takeEvents() { read() }
    guard xcb_connection_has_error(connection) != 0 else { return }
    input = nil
    onChange(nil, nil)
  }

  private func read() {
    let device = virtualKeyboard ?? core
    watchKeymap(of: device)
    let keymap = Keymap {
      xkb_x11_keymap_new_from_device($0, connection, device, XKB_KEYMAP_COMPILE_NO_FLAGS)
    }
    let state = xcb_xkb_get_state_reply(
      connection, xcb_xkb_get_state(connection, UInt16(clamping: core)), nil)
    defer { free(state) }
    onChange(keymap, state.map { Int($0.pointee.group) })
  }

  /// Empties the event queue, and returns whether it held any change. An X error, such as for a device that
  /// was just removed, has the type 0 and does not count.
  private func takeEvents() -> Bool {
    var hasChanged = false
    while let event = xcb_poll_for_event(connection) {
      if event.pointee.response_type != 0 { hasChanged = true }
      free(event)
    }
    return hasChanged
  }

  /// The XInput id of the service's virtual keyboard. If that device has buttons, the server also lists a
  /// pointer of the same name, so the type is checked too.
  private var virtualKeyboard: Int32? {
    let cookie = xcb_input_xi_query_device(connection, UInt16(XCB_INPUT_DEVICE_ALL.rawValue))
    guard let reply = xcb_input_xi_query_device_reply(connection, cookie, nil) else { return nil }
    defer { free(reply) }
    var cursor = xcb_input_xi_query_device_infos_iterator(reply)
    while cursor.rem > 0 {
      let device = cursor.data.pointee
      let name = UnsafeRawBufferPointer(
        start: xcb_input_xi_device_info_name(cursor.data), count: Int(device.name_len))
      if device.type == XCB_INPUT_DEVICE_TYPE_SLAVE_KEYBOARD.rawValue,
        name.elementsEqual(VirtualKeyboardIdentity.name.utf8)
      {
        return Int32(device.deviceid)
      }
      xcb_input_xi_device_info_next(&cursor)
    }
    return nil
  }

  private func watchDevices(of root: UInt32) {
    free(xcb_input_xi_query_version_reply(connection, xcb_input_xi_query_version(connection, 2, 0), nil))
    // XInput expects the mask's words directly after the header in memory.
    var request = (
      xcb_input_event_mask_t(deviceid: UInt16(XCB_INPUT_DEVICE_ALL.rawValue), mask_len: 1),
      XCB_INPUT_XI_EVENT_MASK_HIERARCHY.rawValue
    )
    withUnsafeBytes(of: &request) {
      _ = xcb_input_xi_select_events(
        connection, root, 1, $0.baseAddress?.assumingMemoryBound(to: xcb_input_event_mask_t.self))
    }
  }

  private func watchKeymap(of device: Int32) {
    let events = UInt16(
      XCB_XKB_EVENT_TYPE_NEW_KEYBOARD_NOTIFY.rawValue | XCB_XKB_EVENT_TYPE_MAP_NOTIFY.rawValue)
    let parts = UInt16(XCB_XKB_MAP_PART_KEY_TYPES.rawValue | XCB_XKB_MAP_PART_KEY_SYMS.rawValue)
    var details = xcb_xkb_select_events_details_t()
    xcb_xkb_select_events_aux(connection, UInt16(clamping: device), events, 0, events, parts, parts, &details)
  }

  /// Subscribes to changes of the active layout. No other part of the keyboard's state is selected, so the
  /// agent never learns which modifiers the user presses.
  private func watchActiveIndex() {
    var details = xcb_xkb_select_events_details_t()
    details.affectState = UInt16(XCB_XKB_STATE_PART_GROUP_STATE.rawValue)
    details.stateDetails = details.affectState
    let events = UInt16(XCB_XKB_EVENT_TYPE_STATE_NOTIFY.rawValue)
    xcb_xkb_select_events_aux(connection, UInt16(clamping: core), events, 0, 0, 0, 0, &details)
  }
}
