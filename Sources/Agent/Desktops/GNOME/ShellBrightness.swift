import Lights
import Linux
import Wire

/// Controls the brightness slider of GNOME 49 and later through gestured's Shell extension.
final class ShellBrightness: Control {
  /// The range and kind of the backlight that GNOME's slider controls.
  private struct Backlight {
    let minimum: Int
    let maximum: Int
    let isBuiltIn: Bool
  }

  /// A fraction of a level that is added before setting the slider. GNOME Shell truncates levels, so a
  /// rounding error just below a whole number would otherwise lose a level.
  private static let margin = 0.001

  /// The interval is zero because GNOME Shell keeps up with the service's own rate.
  let interval = Duration.zero
  private let bus: any MessageBus
  private var backlight: Backlight? { didSet { onChange() } }
  private var onChange: () -> Void = {}

  init(_ bus: any MessageBus) { self.bus = bus }

  var screen: AgentCapabilities.Brightness? { backlight.map { $0.isBuiltIn ? .panel : .monitor } }

  /// The backlight's levels at the slider's two ends.
  var levels: ClosedRange<Int>? { backlight.map { $0.minimum...$0.maximum } }

  func start(onChange: @escaping () -> Void) {
    self.onChange = onChange
    let name = ShellExtension.endpoint.service
    bus.follow(name) { [unowned self] in ask { _ in } }
    bus.onSignal(from: name, matching: "member='MonitorsChanged'") { [unowned self] _ in ask { _ in } }
  }

  /// Whether the slider controls this light. In HDR mode the slider changes the picture's brightness instead.
  func drives(_ light: Light) -> Bool { screen == .panel && backlight?.maximum == light.maximum }

  func read(outOf maximum: Int, done: @escaping (Int?) -> Void) {
    ask { [self] position in
      done(position.map { Int(slider(outOf: maximum).level(at: $0) + Self.margin / 2) })
    }
  }

  func set(_ level: Int, outOf maximum: Int, showing: Bool, done: @escaping (Int?) -> Void) {
    let position = slider(outOf: maximum).position(of: Double(level) + Self.margin)
    bus.call(ShellExtension.endpoint, "SetBrightness", [.double(position), .flag(showing)]) {
      done($0 == nil ? nil : level)
    }
  }

  /// Returns the slider's range in the service's levels. If the slider controls another light than the
  /// service's, the slider's full range maps to the full range of the service's light.
  private func slider(outOf maximum: Int) -> Slider {
    Slider(from: backlight.flatMap { $0.maximum == maximum ? $0.minimum : nil } ?? 0, to: maximum)
  }

  /// Asks the extension which backlight the slider controls, and passes the slider's position to `done`.
  private func ask(_ done: @escaping (Double?) -> Void) {
    guard bus.isOwned(ShellExtension.endpoint.service) else {
      backlight = nil
      return done(nil)
    }
    bus.call(ShellExtension.endpoint.patiently, "GetBrightness", []) { [self] reply in
      // A failed call says nothing about the monitors, so the known backlight is kept.
      guard let reply, reply.count == 4, let minimum = reply[1].int, let maximum = reply[2].int else {
        return done(nil)
      }
      backlight =
        maximum > minimum
        ? Backlight(minimum: minimum, maximum: maximum, isBuiltIn: reply[3] == .flag(true)) : nil
      done(backlight == nil ? nil : reply[0].double)
    }
  }
}
