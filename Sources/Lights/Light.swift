/// An output with an adjustable level: a backlight or a keyboard light in sysfs, or a monitor or the volume
/// that an agent controls.
package struct Light: Equatable, Sendable {
  /// What a light's level controls: a screen's brightness, a keyboard's light or the volume.
  package enum Kind: String, Sendable {
    case backlight
    case keyboard = "keyboard-backlight"
    case volume
  }

  /// The kind of display that a backlight is known to illuminate.
  package enum Attachment: Equatable, Sendable {
    /// The connector of a built-in panel. The panels are numbered in the order of their connectors.
    case panelConnector(Int)
    /// A GPU that has a connector for a built-in panel. A laptop that can switch between two GPUs has such a
    /// connector on each, and only one of them gets a picture.
    case panelGPU(isLit: Bool)
    case unknown, touchBar
    /// An external screen, which stays visible when the lid is closed.
    case monitor
  }

  /// The interface through which a level reaches the light.
  package enum Route: Sendable {
    case sysfs
    /// The kernel's DDC/CI driver for monitors, which also appears in sysfs.
    case ddcci
    case desktop, ddcutil, soundServer
  }

  /// The light that represents a desktop's own brightness setting where that setting moves no backlight. Its
  /// maximum is Plasma's number of steps.
  package static let desktop = Light(offeredAs: "desktop", maximum: 10000)

  /// The prefixes of monitors' names: the kernel's, the agent's for ddcutil, and the agent's for its desktop.
  package static let monitorPrefixes = ["ddcci", "ddc-", "desktop-"]
  /// The highest volume that may be read, as a multiple of the maximum. Desktops allow one and a half.
  static let boost = 2

  package let name: String
  package let kind: Kind
  package let maximum: Int
  package private(set) var route = Route.sysfs
  /// The backlight's `type` in sysfs: `firmware`, `platform` or `raw`.
  package var type = "raw"
  /// Whether the driver's levels are already perceptual.
  package var isNonLinear = false
  /// The lowest level that the light's writer can set. GNOME's slider ends above 0.
  package var lowest = 0
  package var attachment = Attachment.unknown
  /// The reason why the light cannot be set now, such as a missing permission.
  package var fault: String?
  /// Whether `fault` is a missing permission.
  package var isForbidden = false
  package var isPanelOff = false
  /// Whether the light's level is 0.
  package var isDark = false
  /// Whether only external monitors show a picture, so that this backlight lights nothing. A desktop PC's
  /// firmware often lists a backlight all the same.
  package var isBypassed = false
  /// Whether the desktop changes this light together with the first panel.
  package var followsDesktop = false

  package init(name: String, kind: Kind, maximum: Int) {
    self.name = name
    self.kind = kind
    self.maximum = maximum
    if name.hasPrefix("ddcci") { (route, attachment) = (.ddcci, .monitor) }
  }

  /// Creates a light that an agent controls. The name decides the light's kind and route.
  package init(offeredAs name: String, maximum: Int) {
    self.init(name: name, kind: name == Kind.volume.rawValue ? .volume : .backlight, maximum: maximum)
    route = kind == .volume ? .soundServer : name.hasPrefix("ddc-") ? .ddcutil : .desktop
    if Self.monitorPrefixes.contains(where: name.hasPrefix) { attachment = .monitor }
  }

  /// The range of levels that a read of the light may return.
  var range: ClosedRange<Int> { 0...max(maximum, 0) * (kind == .volume ? Self.boost : 1) }

  /// The highest level that is safe to set, in percent of the maximum. On some amdgpu panels the levels above 98%
  /// overflow and the screen goes dark (Framework's firmware issue 244, CachyOS issue 979). Nothing in sysfs marks
  /// those panels, and the eye cannot tell 98% from 100%, so the limit holds for all of amdgpu.
  var safePercent: Double { isAMDGPU ? 98 : 100 }

  package var isAMDGPU: Bool { name.hasPrefix("amdgpu_bl") }

  /// Whether the light belongs to NVIDIA's GPU driver, which numbers its lights. `nvidia_wmi_ec_backlight`
  /// belongs to the firmware instead.
  package var isNVIDIA: Bool { name.hasPrefix("nvidia_") && name.last?.isNumber == true }

  package var isExternal: Bool { attachment == .monitor }

  package var isInSysfs: Bool { route == .sysfs || route == .ddcci }

  /// Whether each write goes over a monitor's DDC channel, which takes a tenth of a second or more.
  package var isSlow: Bool { route == .ddcci || route == .ddcutil }

  /// The number of the light's connector, or nil unless that connector is a built-in panel's.
  package var panel: Int? { if case .panelConnector(let number) = attachment { number } else { nil } }
}
