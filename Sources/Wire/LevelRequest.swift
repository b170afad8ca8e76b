/// A request from the service to the agent to read or set a level: either the desktop's own brightness, or a
/// monitor or the volume that the agent has offered.
package struct LevelRequest: Equatable, Sendable {
  /// Identifies the request. The agent's answer repeats this id.
  package var id: Int
  /// The kind of control: `backlight`, `keyboard-backlight` or `volume`.
  package var light: String
  /// The control's name in the agent's offer, or nil for the desktop's own brightness.
  package var control: String?
  /// The level to set, or nil to read the current level.
  package var value: Int?
  package var maximum: Int
  /// The deadline, in seconds on the monotonic clock. If the agent has not answered by then, the service sets
  /// the level itself, so the agent must not act on an expired request.
  package var expiry: Double

  package init(id: Int, light: String, control: String? = nil, value: Int?, maximum: Int, expiry: Double) {
    self.id = id
    self.light = light
    self.control = control
    self.value = value
    self.maximum = maximum
    self.expiry = expiry
  }
}
