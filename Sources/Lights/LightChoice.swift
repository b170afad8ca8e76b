import Text

/// The light that some settings select, and what became of the others.
package struct LightChoice: Equatable, Sendable {
  private struct Candidate: Equatable, Sendable {
    let light: Light
    let reason: String
  }

  private let kind: Light.Kind
  /// Every light of the wanted kind, best first.
  private let candidates: [Candidate]
  /// The light that the settings select, usable now or not.
  package let best: Light?
  /// The light to write, if one is usable.
  package let light: Light?
  /// The name and the reason, or why there is none and what to do.
  package let summary: String

  /// Why there is no light to write, if there is none.
  package var unavailableReason: String? { light == nil ? "\(kind.rawValue): \(summary)" : nil }

  /// A line for each light that was passed over, with the reason.
  package var rejections: [String] {
    candidates.filter { $0.light != best }.map { "not chosen: \($0.light.name) (\($0.reason))" }
  }

  package init(_ settings: LightSettings, among lights: [Light], isLidClosed: Bool = false) {
    kind = settings.kind
    let ranked = lights.filter { $0.kind == settings.kind }.map { (light: $0, rank: Self.rank($0, settings)) }
      .sorted { ($0.rank.place ?? .max, $0.light.name) < ($1.rank.place ?? .max, $1.light.name) }
    candidates = ranked.map { Candidate(light: $0.light, reason: $0.rank.reason) }
    guard let best = ranked.first, best.rank.place != nil else {
      let folder = settings.kind == .backlight ? "/sys/class/backlight" : "/sys/class/leds"
      self.best = nil
      light = nil
      summary =
        settings.device.map { "none matches \"\($0)\"; see the names in \(folder)" }
        ?? "none usable in \(folder)"
      return
    }
    // The next best is no substitute for a panel that is off or locked: it is usually a dummy.
    let isHidden = isLidClosed && !best.light.isExternal && best.light != .desktop
    let unavailableReason =
      isHidden ? "the lid is closed" : best.light.isPanelOff ? "its panel is off" : best.light.fault
    self.best = best.light
    light = unavailableReason == nil ? best.light : nil
    summary =
      unavailableReason.map { "\(best.light.name) is not usable: \($0)" }
      ?? "\(best.light.name) (\(best.rank.reason))"
  }

  /// The kernel's own order of types, and then the evidence that a raw device drives the panel.
  private static func rank(_ light: Light, _ settings: LightSettings) -> (place: Int?, reason: String) {
    if light.maximum < 1 { return (nil, "it has no levels") }
    if let glob = settings.device, !light.name.matches(glob: glob) {
      return (nil, "it does not match \"\(glob)\"")
    }
    let (place, reason) =
      switch (light.type, light.attachment) {
      case _ where light.kind == .keyboard:
        light.name.hasSuffix("kbd_backlight") ? (0, "the whole keyboard") : (1, "a part of the keyboard")
      case _ where light.isExternal: (7, "an external monitor, used only when named")
      case _ where light == .desktop: (8, "the desktop's own brightness")
      case ("firmware", _): (0, "firmware interface")
      case ("platform", _): (1, "platform interface")
      case (_, .panelConnector): (light.isPanelOff ? 3 : 2, "raw interface on the built-in panel's connector")
      case (_, .panelGPU): (4, "raw interface on the built-in panel's GPU")
      case _ where light.name.hasPrefix("nvidia_"): (6, "raw NVIDIA interface, often a dummy")
      default: (5, "raw interface")
      }
    if settings.device != nil { return (place, "named in the config") }
    return (light.isExternal ? nil : place, reason)
  }
}
