/// How the desktop has turned the pictures behind the touchscreens, in degrees clockwise from the top of the
/// panel to the top of its picture. The service takes any value other than 90, 180 and 270 as 0.
package struct OutputRotations: Equatable, Sendable {
  /// The rotation for a touchscreen that is part of the machine.
  package let builtIn: Int
  /// The rotation for any other touchscreen.
  package let external: Int

  package init(builtIn: Int = 0, external: Int = 0) {
    self.builtIn = builtIn
    self.external = external
  }
}
