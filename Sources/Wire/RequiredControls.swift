/// What the service's gestures could move if an agent reached it. The agent touches nothing else: to search for
/// monitors takes seconds, and to connect may start a sound server.
package struct RequiredControls: Equatable, Sendable {
  package var monitors: Bool
  package var volume: Bool
  /// Whether a chord names a character, whose key depends on the keyboard layout.
  package var layout: Bool

  package init(monitors: Bool = false, volume: Bool = false, layout: Bool = false) {
    self.monitors = monitors
    self.volume = volume
    self.layout = layout
  }
}
