/// What is known of the screen's lock. Only `unlocked` lets keys be pressed, commands run and touches be kept.
package enum LockState: String, Sendable {
  case locked, unlocked, unknown
}

extension Status {
  /// The topic of the status which says that nothing can tell whether the screen is locked.
  package static let lockTopic = "lock"
}
