/// Whether the screen is locked, as far as is known. The service presses keys, runs commands and keeps
/// touches for bug reports only in the state `unlocked`.
package enum LockState: String, Sendable {
  case locked, unlocked, unknown
}
