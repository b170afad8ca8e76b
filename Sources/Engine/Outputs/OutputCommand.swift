import Lights

/// A read or write of a light, or a key press, that the engine asks its host to perform. The host answers
/// with a `Result`.
package enum OutputCommand: Equatable, Sendable {
  case readLevel(Light)
  case writeLevel(Light, Int)
  case pressKeys(KeyPress)

  /// The outcome of an output command. A `fault` says why the command failed, and what the user can do about
  /// it.
  package enum Result: Sendable {
    /// The `level` is nil if the light could not be read.
    case read(Light, level: Int?)
    case wrote(Light, level: Int, fault: String?)
    case pressed(KeyPress, fault: String?)
  }
}
