/// The controls that the configured gestures require from the agent, which the service sends in a `needs`
/// event. The agent sets up nothing else, because a search for monitors takes seconds, and connecting to the
/// sound server may start that server.
package struct RequiredControls: Equatable, Sendable {
  package var monitors: Bool
  package var volume: Bool
  /// Whether a key chord names a character, whose key depends on the keyboard layout.
  package var layout: Bool

  package init(monitors: Bool = false, volume: Bool = false, layout: Bool = false) {
    self.monitors = monitors
    self.volume = volume
    self.layout = layout
  }
}
