import CEventCodes
import Gestures

/// The udev properties and sysfs attributes of one device.
package struct UdevRecord: Equatable, Sendable {
  package let syspath: String
  package let properties: [String: String]
  /// The device's name. This and the following fields come from the parent input device of an event node.
  package let name: String
  package var phys = ""
  /// udev's `PRODUCT` property: the bus, vendor, product and version in hexadecimal, separated by slashes.
  package var product = ""
  /// The `capabilities/sw` attribute, which is the mask of the device's switches in words of hexadecimal
  /// digits.
  package var switches = ""
  /// Whether the device lies on a screen (`INPUT_PROP_DIRECT`).
  package var isDirect = false

  package init(syspath: String, name: String, properties: [String: String]) {
    self.syspath = syspath
    self.name = name
    self.properties = properties
  }

  /// The kernel's name for the device, such as `event7`.
  package var sysname: String { syspath.fileName }
  package var node: String { "/dev/input/\(sysname)" }
  package var label: String { "\(name) (\(sysname))" }
  package var isEventNode: Bool { properties["SUBSYSTEM"] == "input" && sysname.hasPrefix("event") }

  package func has(_ flag: String) -> Bool { properties[flag] ?? "0" != "0" }

  /// The device's libinput group. libinput treats the devices of one group as parts of one piece of hardware.
  package var group: String? { properties["LIBINPUT_DEVICE_GROUP"] }

  /// Whether the device is a tablet's pen. udev also marks the tablet's buttons and touch surface as tablets,
  /// so those are excluded.
  package var isPen: Bool { has("ID_INPUT_TABLET") && !has("ID_INPUT_TABLET_PAD") && kind == nil }

  /// Whether the device is a touchpad or a touchscreen, or nil if it is neither.
  package var kind: Surface.Kind? {
    has("ID_INPUT_TOUCHPAD") ? .touchpad : has("ID_INPUT_TOUCHSCREEN") ? .touchscreen : nil
  }

  /// Whether the device has `SW_LID` or `SW_TABLET_MODE`. The other switches are headphone jacks and the
  /// like.
  package var hasLidOrTabletSwitch: Bool {
    (switches.split(separator: " ").last.flatMap { UInt64($0, radix: 16) } ?? 0)
      & (1 << UInt64(SW_LID) | 1 << UInt64(SW_TABLET_MODE)) != 0
  }

  /// Whether the device is part of the machine. As in libinput, udev's integration property decides, or else
  /// the device's bus and vendor.
  package var isBuiltIn: Bool {
    // For a touchpad, libinput reads only `ID_INPUT_TOUCHPAD_INTEGRATION`, which a local rule may have
    // changed without `ID_INTEGRATION`.
    let padIntegration = kind == .touchpad ? properties["ID_INPUT_TOUCHPAD_INTEGRATION"] : nil
    if let integration = padIntegration ?? properties["ID_INTEGRATION"] { return integration != "external" }
    let bluetooth: Substring = "5"
    let logitech: Substring = "46d"
    let wacom: Substring = "56a"
    let ids = product.split(separator: "/")
    return ids.first != bluetooth
      && (kind == .touchscreen || !ids.dropFirst().prefix(1).contains { $0 == logitech || $0 == wacom })
  }
}
