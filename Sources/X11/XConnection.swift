import CXcb
import Glibc
import Linux

/// A libxcb connection to the X server that `DISPLAY` names. Each request blocks until its reply arrives.
package final class XConnection: XServer {
  /// The maximum length of a property to read, in 32-bit words. This is more than any window class or list of
  /// window states needs.
  static let propertyLimit: UInt32 = 256
  /// The event types that the X protocol reserves for extensions.
  private static let extensionEventTypes: Range<Int32> = 64..<128

  package let root: UInt32
  /// The libxcb connection, for requests to extensions that this class does not wrap.
  package let connection: OpaquePointer
  private let onEvent: (XEvent) -> Void
  private var atoms: [String: UInt32] = [:]
  private var input: Watch?
  private var opening: (any Timer)?
  /// Delivers the events that libxcb queued during a request made outside an event handler. Queued events do
  /// not make the socket readable, so nothing else would deliver them.
  private var delivery: (any Timer)?

  /// Connects to the X server, and returns nil if the server cannot be reached.
  package init?(on loop: EventLoop, onEvent: @escaping (XEvent) -> Void) {
    guard let connection = xcb_connect(nil, nil) else { return nil }
    guard xcb_connection_has_error(connection) == 0,
      let screen = xcb_setup_roots_iterator(xcb_get_setup(connection)).data
    else {
      xcb_disconnect(connection)
      return nil
    }
    self.connection = connection
    self.onEvent = onEvent
    root = screen.pointee.root
    watchDevices()
    opening = try? loop.timer { [unowned self, unowned loop] in
      input = try? Watch(xcb_get_file_descriptor(connection), on: loop) { [unowned self] in deliver([]) }
      deliver([.opened])
    }
    opening?.due = loop.now
    delivery = try? loop.timer { [unowned self] in if input != nil { deliver([]) } }
  }

  deinit {
    input = nil
    xcb_disconnect(connection)
  }

  package var devices: [UInt16] { devices { _ in true } }

  /// Returns the XInput id of the keyboard with this name. If a keyboard has buttons, the server also lists a
  /// pointer of the same name, so the type is checked too.
  package func keyboard(named name: String) -> UInt16? {
    devices {
      $0.pointee.type == XCB_INPUT_DEVICE_TYPE_SLAVE_KEYBOARD.rawValue
        && UnsafeRawBufferPointer(start: xcb_input_xi_device_info_name($0), count: Int($0.pointee.name_len))
          .elementsEqual(name.utf8)
    }.first
  }

  package var isXwayland: Bool {
    let name = "XWAYLAND"
    let cookie = xcb_query_extension(connection, UInt16(name.utf8.count), name)
    return awaitReply(cookie, xcb_query_extension_reply) { $0.pointee.present != 0 } ?? false
  }

  package func findCoveringWindow() -> Bool {
    delivery?.due = .zero
    let stack =
      awaitReply(xcb_query_tree(connection, root), xcb_query_tree_reply) {
        Array(UnsafeBufferPointer(start: xcb_query_tree_children($0), count: Int($0.pointee.children_len)))
      } ?? []
    // Send all requests before waiting for the first reply, so that they share one round trip.
    let windows = stack.map { (id: $0, cookie: xcb_get_window_attributes(connection, $0)) }.compactMap {
      window in
      awaitReply(window.cookie, xcb_get_window_attributes_reply) { (id: window.id, attributes: $0.pointee) }
    }
    let visible = windows.filter {
      $0.attributes.map_state == XCB_MAP_STATE_VIEWABLE.rawValue
        && $0.attributes._class == XCB_WINDOW_CLASS_INPUT_OUTPUT.rawValue
    }
    let topmost = visible.reversed().prefix { $0.attributes.override_redirect != 0 }
    guard let screen = size(of: root),
      let cover = topmost.first(where: { size(of: $0.id).map { all($0 .>= screen) } ?? false })
    else { return false }
    xcb_change_window_attributes(
      connection, cover.id, XCB_CW_EVENT_MASK.rawValue, [XCB_EVENT_MASK_STRUCTURE_NOTIFY.rawValue])
    return true
  }

  package func atom(_ name: String) -> UInt32 {
    if let atom = atoms[name] { return atom }
    let cookie = xcb_intern_atom(connection, 0, UInt16(name.utf8.count), name)
    atoms[name] = awaitReply(cookie, xcb_intern_atom_reply) { $0.pointee.atom }
    return atoms[name] ?? 0
  }

  package func property(_ name: String, of window: UInt32) -> [UInt8] {
    let cookie = xcb_get_property(connection, 0, window, atom(name), 0, 0, Self.propertyLimit)
    return awaitReply(cookie, xcb_get_property_reply) {
      let count = Int(xcb_get_property_value_length($0))
      return Array(UnsafeRawBufferPointer(start: xcb_get_property_value($0), count: count))
    } ?? []
  }

  package func property(_ name: String, ofDevice device: UInt16) -> [UInt8] {
    let cookie = xcb_input_xi_get_property(connection, device, 0, atom(name), 0, 0, Self.propertyLimit)
    return awaitReply(cookie, xcb_input_xi_get_property_reply) {
      let count = Int($0.pointee.num_items) * Int($0.pointee.format) / 8
      return Array(UnsafeRawBufferPointer(start: xcb_input_xi_get_property_items($0), count: count))
    } ?? []
  }

  package func watch(_ window: UInt32) {
    xcb_change_window_attributes(
      connection, window, XCB_CW_EVENT_MASK.rawValue, [XCB_EVENT_MASK_PROPERTY_CHANGE.rawValue])
  }

  private func devices(where isWanted: (UnsafePointer<xcb_input_xi_device_info_t>) -> Bool) -> [UInt16] {
    let cookie = xcb_input_xi_query_device(connection, UInt16(XCB_INPUT_DEVICE_ALL.rawValue))
    return awaitReply(cookie, xcb_input_xi_query_device_reply) { reply in
      var cursor = xcb_input_xi_query_device_infos_iterator(reply)
      return (0..<cursor.rem).compactMap { _ in
        defer { xcb_input_xi_device_info_next(&cursor) }
        return isWanted(cursor.data) ? cursor.data.pointee.deviceid : nil
      }
    } ?? []
  }

  private func size(of window: UInt32) -> SIMD2<UInt16>? {
    awaitReply(xcb_get_geometry(connection, window), xcb_get_geometry_reply) {
      SIMD2($0.pointee.width, $0.pointee.height)
    }
  }

  private func watchDevices() {
    _ = awaitReply(xcb_input_xi_query_version(connection, 2, 0), xcb_input_xi_query_version_reply) { _ in }
    // XInput expects the mask's words directly after the header in memory.
    var request = (
      xcb_input_event_mask_t(deviceid: UInt16(XCB_INPUT_DEVICE_ALL.rawValue), mask_len: 1),
      XCB_INPUT_XI_EVENT_MASK_HIERARCHY.rawValue | XCB_INPUT_XI_EVENT_MASK_PROPERTY.rawValue
    )
    withUnsafeBytes(of: &request) {
      _ = xcb_input_xi_select_events(
        connection, root, 1, $0.baseAddress?.assumingMemoryBound(to: xcb_input_event_mask_t.self))
    }
  }

  /// Delivers `first`, and then events until libxcb's queue is empty. Events that arrive while a handler
  /// waits for a reply stay in that queue and do not wake the event loop.
  private func deliver(_ first: [XEvent]) {
    var events = first
    withExtendedLifetime(self) {
      repeat {
        for event in events { onEvent(event) }
        xcb_flush(connection)
        events = takeEvents()
      } while !events.isEmpty
      if xcb_connection_has_error(connection) != 0 {
        input = nil
        onEvent(.closed)
      }
    }
  }

  /// Returns the queued events without duplicates, because a new device sends dozens of property events.
  private func takeEvents() -> [XEvent] {
    var events: [XEvent] = []
    while let record = xcb_poll_for_event(connection) {
      defer { free(record) }
      let event: XEvent? =
        switch Int32(record.pointee.response_type) {
        case XCB_PROPERTY_NOTIFY:
          .windowProperty(UnsafeRawPointer(record).load(as: xcb_property_notify_event_t.self).atom)
        case XCB_UNMAP_NOTIFY, XCB_DESTROY_NOTIFY: .coveringWindowClosed
        case XCB_GE_GENERIC: .devices
        case Self.extensionEventTypes: .extensionEvent
        default: nil
        }
      if let event, !events.contains(event) { events.append(event) }
    }
    return events
  }

  /// Waits for the reply to a request, and returns what `read` makes of it, or nil if the request failed.
  package func awaitReply<Cookie, Reply, Value>(
    _ cookie: Cookie,
    _ wait: (OpaquePointer?, Cookie, UnsafeMutablePointer<UnsafeMutablePointer<xcb_generic_error_t>?>?) ->
      UnsafeMutablePointer<Reply>?,
    _ read: (UnsafeMutablePointer<Reply>) -> Value
  ) -> Value? {
    let reply = wait(connection, cookie, nil)
    defer { free(reply) }
    return reply.map(read)
  }
}
