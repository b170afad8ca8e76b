import Wire

/// One way to learn whether the screen is locked.
protocol LockSource: AnyObject {
  /// Calls `onChange` when the source notices that the lock may have changed. Returns whether the source will
  /// at least signal the end of each lock that it has reported.
  func followLock(onChange: @escaping () -> Void) -> Bool

  /// Calls `reply` once: with `locked` if the source sees a lock, `unlocked` if the source applies to this
  /// desktop and sees no lock, `unknown` if the source applies but failed, and nil if the source has no
  /// information.
  func checkLock(reply: @escaping (LockState?) -> Void)
}
