import Text

/// A light's rank among the candidates for some settings, with the reason for that rank.
struct LightRank: Equatable, Sendable {
  let light: Light
  /// The rank, where lower is better. Nil excludes the light.
  let place: Int?
  let reason: String
  /// Whether the settings' `devices` match the light's name.
  let isNamed: Bool

  init(_ light: Light, _ settings: LightSettings) {
    self.light = light
    isNamed = settings.devices.contains(where: light.name.matches)
    let usual = Self.usual(light)
    if light.maximum < 1 {
      (place, reason) = (nil, light.fault ?? "it has no levels")
    } else if settings.excludesMonitors, light.isExternal {
      (place, reason) = (nil, "it is a monitor, which the system's screens = \"built-in\" rules out")
    } else if settings.devices.isEmpty {
      (place, reason) = (light.attachment == .touchBar ? nil : usual.place, usual.reason)
    } else if isNamed {
      (place, reason) = (usual.place, "named in the config")
    } else {
      (place, reason) = (nil, "it does not match \(settings.namedDevices)")
    }
  }

  func precedes(_ other: LightRank) -> Bool {
    (place ?? .max, light.panel ?? 0, light.name) < (
      other.place ?? .max, other.light.panel ?? 0, other.light.name
    )
  }

  /// Returns a light's default rank. Backlights are ranked by the kernel's own order of types, and then by
  /// the evidence that a raw device drives the panel.
  private static func usual(_ light: Light) -> (place: Int, reason: String) {
    switch (light.type, light.attachment) {
    case _ where light.kind == .volume: (0, "the sound server's default output")
    case _ where light.kind == .keyboard:
      light.name.hasSuffix("kbd_backlight") ? (0, "the whole keyboard") : (1, "a part of the keyboard")
    case (_, .touchBar): (13, "a touch bar, used only when named")
    case (_, .monitor) where light.route == .desktop: (11, "a monitor, through the desktop")
    case (_, .monitor): (12, light.isSlow ? "a monitor, over DDC" : "a monitor, over USB")
    case _ where light.route == .desktop: (10, "the desktop's own brightness")
    case _ where light.maximum == 1: (9, "it can only be on or off")
    case ("firmware", _): (0, "firmware interface")
    case ("platform", _): (1, "platform interface")
    case (_, .panelConnector): (light.isPanelOff ? 4 : 2, "raw interface on the built-in panel's connector")
    case (_, .panelGPU(isLit: true)): (3, "raw interface on the built-in panel's GPU")
    case (_, .panelGPU) where light.isPanelOff: (8, "raw interface on a GPU that does not drive the panel")
    case (_, .panelGPU) where !light.isNVIDIA: (5, "raw interface on the built-in panel's GPU")
    case _ where light.isNVIDIA: (7, "raw NVIDIA interface, often a dummy")
    default: (6, "raw interface")
    }
  }
}

extension LightSettings {
  /// The configured names and globs, quoted and joined for use in a message.
  var namedDevices: String { devices.map { "\"\($0)\"" }.joined(separator: " or ") }
}
