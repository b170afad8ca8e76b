import Wire

/// Lockers that run only while the screen is locked, among the user's processes.
final class LockerProcesses: LockSource {
  /// How their names start. The kernel keeps 15 bytes of a name. `cs-backup-locker` covers for Cinnamon's screen
  /// saver if that crashes.
  private static let names = [
    "swaylock", "gtklock", "waylock", "hyprlock", "i3lock", "slock", "xsecurelock", "xlock", "xtrlock",
    "alock",
    "sxlock", "cs-backup-lock",
  ]

  private let surroundings: any Surroundings
  private var exitWatch: AnyObject?
  private var onChange: () -> Void = {}

  init(_ surroundings: any Surroundings) { self.surroundings = surroundings }

  /// Only a locker's end is announced. An unprivileged program cannot learn that another has started.
  func followLock(onChange: @escaping () -> Void) -> Bool {
    self.onChange = onChange
    return true
  }

  func checkLock(reply: @escaping (LockState?) -> Void) {
    // NixOS runs a program as `.NAME-wrapped`.
    let locker = surroundings.processes.first {
      Self.names.contains(where: $0.name.drop { $0 == "." }.hasPrefix)
    }
    exitWatch = locker.flatMap { surroundings.watch(process: $0.id, onExit: onChange) }
    reply(locker == nil ? nil : .locked)
  }
}
