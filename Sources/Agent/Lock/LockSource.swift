import Wire

/// One way to learn whether the screen is locked.
protocol LockSource: AnyObject {
  /// Calls `onChange` when the source learns by itself that the lock may have changed. Returns whether it does so at
  /// least at the end of each lock that it has reported.
  func followLock(onChange: @escaping () -> Void) -> Bool

  /// Replies once: `locked` if the source sees a lock, `unlocked` if it belongs to this desktop and sees none,
  /// `unknown` if it should know and failed, and nil if it has nothing to say.
  func checkLock(reply: @escaping (LockState?) -> Void)
}
