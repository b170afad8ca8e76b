/// The service asks an agent to read or set a level through the desktop.
package struct LevelRequest: Equatable, Sendable {
  /// The answer repeats it.
  package var id: Int
  /// As in `Level`.
  package var light: String
  /// Nil asks for the present level.
  package var value: Int?
  package var maximum: Int
  /// Seconds on the monotonic clock. With no word by then the service acts itself, so the agent must not.
  package var expiry: Double

  package init(id: Int, light: String, value: Int?, maximum: Int, expiry: Double) {
    self.id = id
    self.light = light
    self.value = value
    self.maximum = maximum
    self.expiry = expiry
  }
}
