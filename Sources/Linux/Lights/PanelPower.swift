import Glibc
import Lights

/// Whether a backlight's panel is off or dark. The kernel announces no change, so this is cheap enough to ask at
/// every touch.
package struct PanelPower {
  private let power: Descriptor?
  private let connector: Descriptor?
  /// Only for a light so coarse that the level decides whether it can move.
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

  /// Whether the light is no longer as it was listed.
  package var hasChanged: Bool {
    isOff != wasOff || level?.firstByte.map { ($0 == UInt8(ascii: "0")) != wasDark } == true
  }

  /// `bl_power` is 0 while on, and a connector is "enabled" or "disabled".
  var isOff: Bool {
    power?.firstByte ?? UInt8(ascii: "0") != UInt8(ascii: "0") || connector?.firstByte == UInt8(ascii: "d")
  }
}
