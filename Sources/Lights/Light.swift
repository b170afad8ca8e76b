/// Something with a level: a backlight or a keyboard light in sysfs, or a monitor or the volume that an agent
/// reaches.
package struct Light: Equatable, Sendable {
  package enum Kind: String, Sendable {
    case backlight
    case keyboard = "keyboard-backlight"
    case volume
  }

  /// What a backlight is known to light.
  package enum Attachment: Equatable, Sendable {
    /// The built-in panels are numbered in the order of their connectors.
    case panelConnector(Int)
    /// A GPU that has a connector for a built-in panel. A laptop that can switch between two GPUs has such a
    /// connector on each, and only one of them gets a picture.
    case panelGPU(isLit: Bool)
    case unknown, touchBar
    /// A screen on a cable, which a lid does not hide.
    case monitor
  }

  /// What carries a level to the light.
  package enum Route: Sendable {
    case sysfs
    /// The kernel's driver for monitors, also in sysfs.
    case ddcci
    case desktop, ddcutil, soundServer
  }

  /// Stands for a desktop's own brightness where that moves no backlight. It has Plasma's steps.
  package static let desktop = Light(offeredAs: "desktop", maximum: 10000)

  /// How the names of monitors begin: the kernel's, and an agent's for ddcutil and for its desktop.
  package static let monitorPrefixes = ["ddcci", "ddc-", "desktop-"]
  /// How many times its maximum a volume may be found at. Desktops allow one and a half.
  static let boost = 2

  package let name: String
  package let kind: Kind
  package let maximum: Int
  package private(set) var route = Route.sysfs
  /// `firmware`, `platform` or `raw`.
  package var type = "raw"
  /// Whether the driver's levels are already perceptual.
  package var isNonLinear = false
  /// The lowest level that its writer can set. GNOME's slider ends above 0.
  package var lowest = 0
  package var attachment = Attachment.unknown
  /// Why writing would be useless now, such as a missing permission.
  package var fault: String?
  /// Whether that fault is the permission.
  package var isForbidden = false
  package var isPanelOff = false
  /// Whether its level is 0.
  package var isDark = false
  /// Whether the picture goes only to monitors. A desktop PC's firmware often lists a backlight all the same.
  package var isBypassed = false
  /// Whether the desktop moves it along with the first panel.
  package var followsDesktop = false

  package init(name: String, kind: Kind, maximum: Int) {
    self.name = name
    self.kind = kind
    self.maximum = maximum
    if name.hasPrefix("ddcci") { (route, attachment) = (.ddcci, .monitor) }
  }

  /// One that an agent reaches. Its name says how.
  package init(offeredAs name: String, maximum: Int) {
    self.init(name: name, kind: name == Kind.volume.rawValue ? .volume : .backlight, maximum: maximum)
    route = kind == .volume ? .soundServer : name.hasPrefix("ddc-") ? .ddcutil : .desktop
    if Self.monitorPrefixes.contains(where: name.hasPrefix) { attachment = .monitor }
  }

  /// The levels that it may be found at.
  var range: ClosedRange<Int> { 0...max(maximum, 0) * (kind == .volume ? Self.boost : 1) }

  /// The highest level that is safe to set, in percent of the maximum. On some amdgpu panels the levels above 98%
  /// overflow and the screen goes dark (Framework's firmware issue 244, CachyOS issue 979). Nothing in sysfs marks
  /// those panels, and the eye cannot tell 98% from 100%, so the limit holds for all of amdgpu.
  var safePercent: Double { isAMDGPU ? 98 : 100 }

  package var isAMDGPU: Bool { name.hasPrefix("amdgpu_bl") }

  /// Whether NVIDIA's GPU driver made it, which numbers its lights. `nvidia_wmi_ec_backlight` is the firmware's.
  package var isNVIDIA: Bool { name.hasPrefix("nvidia_") && name.last?.isNumber == true }

  package var isExternal: Bool { attachment == .monitor }

  package var isInSysfs: Bool { route == .sysfs || route == .ddcci }

  /// Whether each level goes over a monitor's DDC wire, which takes a tenth of a second or more.
  package var isSlow: Bool { route == .ddcci || route == .ddcutil }

  /// The number of its connector, if that is a built-in panel's.
  package var panel: Int? { if case .panelConnector(let number) = attachment { number } else { nil } }
}
