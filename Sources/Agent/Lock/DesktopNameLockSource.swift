import Wire

/// Infers the state of the screen lock from the desktop's name in `XDG_CURRENT_DESKTOP`. Known desktops count
/// as unlocked unless another source sees a lock, and COSMIC is checked by its lock file.
final class DesktopNameLockSource: LockSource {
  /// The lower-case names of the desktops on which logind's `LockedHint` or another source reveals every
  /// lock.
  private static let covered: Set<String> = [
    "gnome", "gnome-classic", "ubuntu", "pop", "zorin", "kde", "niri", "pantheon", "phosh", "x-cinnamon",
    "xfce",
  ]

  private let environment: any SessionEnvironment
  private var watcher: AnyObject?

  init(_ environment: any SessionEnvironment) { self.environment = environment }

  /// The file that COSMIC's locker makes before it locks, and removes at the unlock.
  private var cosmicLockFile: String? {
    guard environment.desktopName == "cosmic", let folder = environment.variable("XDG_RUNTIME_DIR"),
      let session = environment.ownSession
    else { return nil }
    return "\(folder)/cosmic-greeter-\(session).lock"
  }

  func followLock(onChange: @escaping () -> Void) -> Bool {
    watcher = cosmicLockFile.flatMap { environment.watch(file: $0, onChange: onChange) }
    return watcher != nil
  }

  func checkLock(reply: @escaping (LockState?) -> Void) {
    if let file = cosmicLockFile { return reply(environment.fileExists(file) ? .locked : .unlocked) }
    reply(Self.covered.contains(environment.desktopName) ? .unlocked : nil)
  }
}
