import Lights

/// Something that the engine's host must do, and answer with a `Result`.
package enum OutputCommand: Equatable, Sendable {
  case readLevel(Light)
  case writeLevel(Light, Int)
  case pressKeys(KeyPress)

  /// A fault says why the order failed, and what to do about it.
  package enum Result: Sendable {
    /// Nil if the level cannot be read.
    case read(Light, level: Int?)
    case wrote(Light, level: Int, fault: String?)
    case pressed(KeyPress, fault: String?)
  }
}
