import Lights
import Wire

extension AgentCapabilities {
  /// Adds to sysfs's lights those that only the agent reaches, and returns the panel that the desktop takes over.
  /// Without `usesDesktop`, the desktop's part of the offer does not count.
  package func extend(_ lights: inout [Light], usesDesktop: Bool) -> Light? {
    // The desktop chooses its backlight as we do by default. One that the config names may be another.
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
    // With another maximum, as in HDR, the slider does not move this backlight, and all of it stands for all the range.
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
