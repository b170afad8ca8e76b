import Linux

/// Controls one screen's brightness through Plasma's PowerDevil, which uses a backlight, DDC or software
/// dimming.
final class PlasmaDisplay: Control {
  /// The flag of `SetBrightness` that hides Plasma's indicator.
  private static let suppressIndicator: UInt32 = 1

  /// The rate is limited because KWin treats each level as a new configuration of all its outputs, and saves
  /// that configuration to disk.
  let interval = Duration.milliseconds(30)
  let isInternal: Bool
  /// The name under which the agent offers the display to the service.
  let name: String
  private let bus: any MessageBus
  private let endpoint: Endpoint
  private let steps: Int

  /// Creates a display from its D-Bus properties, and returns nil if the display has no brightness levels.
  init?(_ properties: [String: BusValue], at endpoint: Endpoint, on bus: any MessageBus) {
    guard let steps = properties["MaxBrightness"]?.int, steps > 0 else { return nil }
    self.bus = bus
    self.endpoint = endpoint
    self.steps = steps
    isInternal = properties["IsInternal"] == .flag(true)
    name = "desktop-" + endpoint.path.fileName
  }

  func read(outOf maximum: Int, done: @escaping (Int?) -> Void) {
    bus.property("Brightness", of: endpoint) { [self] value in
      let position = value?.int.map { Double($0) / Double(steps) }
      done(position.map { Int(slider(outOf: maximum).level(at: $0).rounded()) })
    }
  }

  func set(_ level: Int, outOf maximum: Int, showing: Bool, done: @escaping (Int?) -> Void) {
    let value = slider(outOf: maximum).position(of: Double(level)) * Double(steps)
    let arguments = [BusValue.int(Int(value.rounded())), .unsigned(showing ? 0 : Self.suppressIndicator)]
    bus.call(endpoint, "SetBrightness", arguments) { done($0 == nil ? nil : level) }
  }

  /// Returns the range of Plasma's slider. KWin and PowerDevil keep a built-in panel at level 1 or above.
  private func slider(outOf maximum: Int) -> Slider { Slider(from: isInternal ? 1 : 0, to: maximum) }
}
