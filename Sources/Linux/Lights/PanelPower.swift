import Glibc
import Lights

/// Detects whether a backlight's panel is powered off, or its level is 0. The kernel announces no such
/// change, so the check is made cheap enough to run at every touch.
package struct PanelPower {
  private let power: Descriptor?
  private let connector: Descriptor?
  /// The `brightness` file. It is opened only for a light with so few levels that the current level decides
  /// whether a gesture can move the light.
  private let level: Descriptor?
  private var wasOff = false
  private let wasDark: Bool

  package init(of light: Light, in sysfs: Sysfs) {
    func open(_ path: String) -> Descriptor? { try? Descriptor(path: path, flags: O_RDONLY) }
    power = open(sysfs.path(of: light) + "/bl_power")
    connector = open(sysfs.parent(of: light) + "/enabled")
    level = light.maximum < 100 ? open(sysfs.path(of: light) + "/brightness") : nil
    wasDark = light.isDark
    // A light on a GPU may be off because the picture comes from another GPU, which `Connectors` follows.
    wasOff = light.attachment == .panelGPU(isLit: false) ? isOff : light.isPanelOff
  }

  /// Whether the panel's power or darkness has changed since the lights were listed.
  package var hasChanged: Bool {
    isOff != wasOff || level?.firstByte.map { ($0 == UInt8(ascii: "0")) != wasDark } == true
  }

  /// Whether the panel is off. `bl_power` is 0 while the panel is on, and a connector reads "enabled" or
  /// "disabled".
  var isOff: Bool {
    power?.firstByte ?? UInt8(ascii: "0") != UInt8(ascii: "0") || connector?.firstByte == UInt8(ascii: "d")
  }
}
