import CXcb
import Glibc

/// The requests that read and write the settings of input devices.
extension XConnection {
  /// The code of XInput 1's `DeviceMappingNotify`, the only event that announces a new button map. The server
  /// chooses the codes of an extension's events.
  private var buttonMapEvent: UInt32 {
    let first = xcb_get_extension_data(connection, xinput_extension())?.pointee.first_event ?? 0
    return UInt32(first) + UInt32(XCB_INPUT_DEVICE_MAPPING_NOTIFY)
  }

  package func settings(ofDevice device: UInt16) -> [String: XDeviceSetting] {
    let atoms = awaitReply(
      xcb_input_xi_list_properties(connection, device), xcb_input_xi_list_properties_reply
    ) {
      Array(
        UnsafeBufferPointer(
          start: xcb_input_xi_list_properties_properties($0), count: Int($0.pointee.num_properties)))
    }
    // Send all requests before waiting for the first reply, so that they share one round trip.
    let requests = (atoms ?? []).map { atom in
      (
        name: xcb_get_atom_name(connection, atom),
        value: xcb_input_xi_get_property(connection, device, 0, atom, 0, 0, Self.propertyLimit)
      )
    }
    var settings: [String: XDeviceSetting] = [:]
    for request in requests {
      let name = awaitReply(request.name, xcb_get_atom_name_reply) {
        let bytes = UnsafeRawBufferPointer(start: xcb_get_atom_name_name($0), count: Int($0.pointee.name_len))
        return String(decoding: bytes, as: UTF8.self)
      }
      let value = awaitReply(request.value, xcb_input_xi_get_property_reply) {
        let count = Int($0.pointee.num_items) * Int($0.pointee.format) / 8
        let bytes = UnsafeRawBufferPointer(start: xcb_input_xi_get_property_items($0), count: count)
        return XDeviceSetting(Array(bytes), type: $0.pointee.type, format: $0.pointee.format)
      }
      if let name { settings[name] = value }
    }
    settings[XDeviceSetting.buttonMap] = watchButtonMap(of: device).map { XDeviceSetting($0) }
    return settings
  }

  package func set(_ name: String, ofDevice device: UInt16, to setting: XDeviceSetting) -> Bool {
    if name == XDeviceSetting.buttonMap {
      let cookie = xcb_input_set_device_button_mapping(
        connection, UInt8(clamping: device), UInt8(clamping: setting.bytes.count), setting.bytes)
      return awaitReply(cookie, xcb_input_set_device_button_mapping_reply) { $0.pointee.status }
        == UInt8(XCB_MAPPING_STATUS_SUCCESS.rawValue)
    }
    let cookie = xcb_input_xi_change_property_checked(
      connection, device, UInt8(XCB_PROP_MODE_REPLACE.rawValue), setting.format, atom(name), setting.type,
      UInt32(setting.bytes.count * 8 / Int(max(setting.format, 8))), setting.bytes)
    let error = xcb_request_check(connection, cookie)
    defer { free(error) }
    return error == nil
  }

  /// Requests an event for each change of a device's button map, and returns the present map. The result is
  /// nil if the device has no buttons.
  private func watchButtonMap(of device: UInt16) -> [UInt8]? {
    // XInput 1 selects an event by a class, which is the device's id followed by one byte of event code.
    xcb_input_select_extension_event(connection, root, 1, [UInt32(device) << 8 | buttonMapEvent])
    let cookie = xcb_input_get_device_button_mapping(connection, UInt8(clamping: device))
    return awaitReply(cookie, xcb_input_get_device_button_mapping_reply) {
      Array(
        UnsafeBufferPointer(
          start: xcb_input_get_device_button_mapping_map($0), count: Int($0.pointee.map_size)))
    }
  }
}
