import Wire

/// Detects a locked screen by searching the user's processes for screen lockers that run only during a lock.
final class LockerProcesses: LockSource {
  /// Prefixes of the lockers' process names, of which the kernel keeps only 15 bytes. `cs-backup-locker`
  /// takes over if Cinnamon's screen saver crashes.
  private static let names = [
    "swaylock", "gtklock", "waylock", "hyprlock", "i3lock", "slock", "xsecurelock", "xlock", "xtrlock",
    "alock",
    "sxlock", "cs-backup-lock",
  ]

  private let environment: any SessionEnvironment
  private var exitWatch: AnyObject?
  private var onChange: () -> Void = {}

  init(_ environment: any SessionEnvironment) { self.environment = environment }

  /// Signals only a locker's exit, because an unprivileged program is not notified when another process
  /// starts.
  func followLock(onChange: @escaping () -> Void) -> Bool {
    self.onChange = onChange
    return true
  }

  func checkLock(reply: @escaping (LockState?) -> Void) {
    // NixOS runs a program as `.NAME-wrapped`.
    let locker = environment.processes.first {
      Self.names.contains(where: $0.name.drop { $0 == "." }.hasPrefix)
    }
    exitWatch = locker.flatMap { environment.watch(process: $0.id, onExit: onChange) }
    reply(locker == nil ? nil : .locked)
  }
}
