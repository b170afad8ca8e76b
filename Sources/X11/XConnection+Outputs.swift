import CXcb

extension XConnection {
  package var outputs: [(name: String, quarterTurns: Int)] {
    let cookie = xcb_randr_get_screen_resources_current(connection, root)
    let ids = awaitReply(cookie, xcb_randr_get_screen_resources_current_reply) {
      let start = xcb_randr_get_screen_resources_current_outputs($0)
      return Array(UnsafeBufferPointer(start: start, count: Int($0.pointee.num_outputs)))
    }
    return (ids ?? []).compactMap { id in
      let output = awaitReply(xcb_randr_get_output_info(connection, id, 0), xcb_randr_get_output_info_reply) {
        let name = UnsafeBufferPointer(
          start: xcb_randr_get_output_info_name($0), count: Int($0.pointee.name_len))
        return (name: String(decoding: name, as: UTF8.self), crtc: $0.pointee.crtc)
      }
      // An output that is off has no CRTC.
      guard let output, output.crtc != 0 else { return nil }
      // The four lowest bits of a rotation stand for 0, 90, 180 and 270 degrees.
      return awaitReply(xcb_randr_get_crtc_info(connection, output.crtc, 0), xcb_randr_get_crtc_info_reply) {
        (output.name, $0.pointee.rotation.trailingZeroBitCount)
      }
    }
  }

  package func watchOutputs() {
    // RandR 1.3 is the first that lists the outputs without probing them.
    _ = awaitReply(xcb_randr_query_version(connection, 1, 3), xcb_randr_query_version_reply) { _ in }
    let changes = XCB_RANDR_NOTIFY_MASK_CRTC_CHANGE.rawValue | XCB_RANDR_NOTIFY_MASK_OUTPUT_CHANGE.rawValue
    xcb_randr_select_input(connection, root, UInt16(changes))
  }
}
