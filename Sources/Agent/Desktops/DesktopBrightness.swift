import Lights
import Wire

/// An adapter for a desktop's brightness service. Either the desktop sets the backlight when it is asked to, or
/// it remembers the brightness and must be told when the service has changed that.
protocol DesktopBrightness: AnyObject {
  /// The controls that the desktop can currently offer to the service.
  var capabilities: AgentCapabilities { get }
  /// The desktop's own brightness control, if the desktop offers one.
  var brightness: (any Control)? { get }

  /// Returns the control that has this name in `capabilities`.
  func control(named name: String) -> (any Control)?

  /// Starts to follow the desktop, and calls `onChange` whenever `capabilities` may have changed.
  func start(onChange: @escaping () -> Void)

  /// Passes on a level that the service wrote directly, for desktops that cache the brightness. The desktop's
  /// indicator must not appear unless `showing` is true.
  func syncLevel(_ level: FinalLevel, showing: Bool)
}

extension DesktopBrightness {
  var capabilities: AgentCapabilities { AgentCapabilities() }
  var brightness: (any Control)? { nil }

  func control(named name: String) -> (any Control)? { nil }
}

/// A brightness or volume that the agent can read and set on a desktop, a monitor or a sound server. Levels
/// are in the service's units, from 0 to `maximum`.
protocol Control: AnyObject {
  /// The minimum time between setting one level and the next.
  var interval: Duration { get }

  /// Reads the current level. `done` receives nil if the control refuses.
  func read(outOf maximum: Int, done: @escaping (Int?) -> Void)

  /// Sets the level. If `showing` is true, the desktop also shows its indicator. `done` receives nil if the
  /// control refuses. If the control turns out to be at an unexpected level, `done` receives that level, and
  /// the gesture continues from there.
  func set(_ level: Int, outOf maximum: Int, showing: Bool, done: @escaping (Int?) -> Void)
}

/// The brightness of the built-in panel at the end of a gesture.
struct FinalLevel {
  let value: Int
  let panel: Light
  /// Whether the last change was upward, or nil if the gesture did not change the brightness.
  let isRising: Bool?

  /// Returns the level as a whole percentage of the range from `lowest` to the panel's maximum. The desktop
  /// writes that percentage back to the backlight, so it is rounded in the drag's direction to avoid a step
  /// back. The result is nil if the gesture changed nothing, or ended below `lowest`, where any percentage
  /// would raise the brightness.
  func percent(from lowest: Int) -> Int? {
    guard let isRising, value >= lowest else { return nil }
    let nearest = Int((Slider(from: lowest, to: panel.maximum).position(of: Double(value)) * 100).rounded())
    // GNOME's and MATE's power daemons both round a percentage to the nearest level.
    let written = lowest + (nearest * (panel.maximum - lowest) + 50) / 100
    if isRising, written < value { return min(nearest + 1, 100) }
    if !isRising, written > value { return max(nearest - 1, 0) }
    return nearest
  }
}
