import Lights
import Wire

extension AgentCapabilities {
  /// Adds the lights that only the agent reaches to the sysfs `lights`, and returns the panel whose
  /// brightness the desktop takes over. If `usesDesktop` is false, the lights that the desktop controls are
  /// left out.
  package func extend(_ lights: inout [Light], usesDesktop: Bool) -> Light? {
    // The desktop chooses the same backlight as gestured's default choice. A backlight that the config names
    // may differ.
    let panel = LightChoice.panel(among: lights)
    lights += controls.map(Light.init).filter { usesDesktop || $0.route != .desktop }
    guard usesDesktop, let brightness else { return nil }
    guard brightness == .panel, let panel, let index = lights.firstIndex(of: panel) else {
      lights.append(.desktop)
      if brightness == .monitor { lights[lights.count - 1].attachment = .monitor }
      return nil
    }
    for other in lights.indices where other != index && lights[other].panel != nil {
      lights[other].followsDesktop = true
    }
    lights[index].fault = nil
    // If the desktop reports another maximum, as in HDR, its slider does not move this backlight. The
    // slider's whole range then stands for the light's whole range.
    if let levels, levels.upperBound == panel.maximum { lights[index].lowest = levels.lowerBound }
    return lights[index]
  }
}

extension Light {
  fileprivate init(_ control: AgentCapabilities.Control) {
    self.init(offeredAs: control.name, maximum: control.maximum)
    if control.maximum == 0 { fault = "\(control.name) does not answer over DDC" }
  }
}
