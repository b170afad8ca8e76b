import CXcb

extension XConnection {
  package func request(_ type: String, for window: UInt32, _ values: [UInt32]) {
    var message = xcb_client_message_event_t()
    message.response_type = UInt8(XCB_CLIENT_MESSAGE)
    message.format = 32
    message.window = window
    message.type = atom(type)
    let padded = values + repeatElement(0, count: 5)
    message.data.data32 = (padded[0], padded[1], padded[2], padded[3], padded[4])
    let mask = XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT.rawValue | XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY.rawValue
    withUnsafeBytes(of: message) {
      _ = xcb_send_event(connection, 0, root, mask, $0.baseAddress?.assumingMemoryBound(to: CChar.self))
    }
    xcb_flush(connection)
  }
}
