/// The value of one setting of an X input device, which is an XInput property or the device's button map.
package struct XDeviceSetting: Equatable, Sendable {
  /// The name under which the button map is listed among the properties. It has one byte for each button.
  package static let buttonMap = "Button Map"

  package var bytes: [UInt8]
  /// The atom of the property's type.
  let type: UInt32
  /// The number of bits in each of the property's items.
  let format: UInt8

  package init(_ bytes: [UInt8], type: UInt32 = 0, format: UInt8 = 8) {
    self.bytes = bytes
    self.type = type
    self.format = format
  }
}
