import CEventCodes
import Gestures

/// What udev knows of one device.
package struct UdevRecord: Equatable, Sendable {
  package let syspath: String
  package let properties: [String: String]
  /// These come from the input device that owns an event node.
  package let name: String
  package var phys = ""
  /// Its bus, vendor, product and version.
  package var product = ""
  /// The mask of its switches, in words of hexadecimal digits.
  package var switches = ""
  /// Whether it lies on a screen: `INPUT_PROP_DIRECT`.
  package var isDirect = false

  package init(syspath: String, name: String, properties: [String: String]) {
    self.syspath = syspath
    self.name = name
    self.properties = properties
  }

  /// Such as `event7`.
  package var sysname: String { syspath.fileName }
  package var node: String { "/dev/input/\(sysname)" }
  package var label: String { "\(name) (\(sysname))" }
  package var isEventNode: Bool { properties["SUBSYSTEM"] == "input" && sysname.hasPrefix("event") }

  package func has(_ flag: String) -> Bool { properties[flag] ?? "0" != "0" }

  /// libinput takes the devices of one group for parts of one piece of hardware.
  package var group: String? { properties["LIBINPUT_DEVICE_GROUP"] }

  /// A tablet's buttons and its touch surface are marked as tablets too.
  package var isPen: Bool { has("ID_INPUT_TABLET") && !has("ID_INPUT_TABLET_PAD") && kind == nil }

  /// Nil for anything but a touchpad or touchscreen.
  package var kind: Surface.Kind? {
    has("ID_INPUT_TOUCHPAD") ? .touchpad : has("ID_INPUT_TOUCHSCREEN") ? .touchscreen : nil
  }

  /// Bits 0 and 1 are the lid and tablet mode; the rest are headphone jacks and the like.
  package var hasLidOrTabletSwitch: Bool {
    (switches.split(separator: " ").last.flatMap { UInt64($0, radix: 16) } ?? 0)
      & (1 << UInt64(SW_LID) | 1 << UInt64(SW_TABLET_MODE)) != 0
  }

  /// Whether it is part of the machine, by libinput's rule: udev's word, or else its bus and maker.
  package var isBuiltIn: Bool {
    // libinput reads only the pad's own property, which a local rule may have changed alone.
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
