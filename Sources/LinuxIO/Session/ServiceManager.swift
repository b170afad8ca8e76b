import CLinux
import Gestures
import Glibc
import Multitouch

/// What the daemon tells systemd. Outside a service, it tells nobody.
package enum ServiceManager {
  /// The time within which systemd must hear `notifyAlive`, if it asks for that.
  package static var watchdog: Duration? {
    var microseconds: UInt64 = 0
    return sd_watchdog_enabled(0, &microseconds) > 0 ? .microseconds(microseconds) : nil
  }

  package static var isPresent: Bool { environment("NOTIFY_SOCKET") != nil }

  package static func notifyReady() { sd_notify(0, "READY=1") }
  package static func notifyReloading() {
    sd_notify(0, "RELOADING=1\nMONOTONIC_USEC=\(Instant.now.microseconds)")
  }
  package static func notifyAlive() { sd_notify(0, "WATCHDOG=1") }
  package static func notify(status: String) { sd_notify(0, "STATUS=" + status.printable) }
  package static func notify(watchdog: Duration) {
    sd_notify(0, "WATCHDOG_USEC=\(Int64(watchdog.seconds * 1e6))")
  }
}

/// The folder for the daemon's lock and socket.
package enum RuntimeFolder {
  package static var path: String { environment("RUNTIME_DIRECTORY") ?? "/run/gestured" }
  package static var socket: String { path + "/socket" }

  /// Held for as long as the result is. Another daemon's lock gives `EWOULDBLOCK`.
  package static func lock() throws(SystemError) -> Descriptor {
    if mkdir(path, 0o755) == 0 { chmod(path, 0o755) }
    let file = try Descriptor(
      path: path + "/lock", flags: O_RDONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK, mode: 0o600)
    // The service must be able to open a lock that root made in its folder. No other user may hold it.
    var (folder, lock) = (stat(), stat())
    if stat(path, &folder) == 0, fstat(file.number, &lock) == 0, lock.st_nlink == 1,
      lock.st_uid != folder.st_uid
    {
      _ = fchown(file.number, folder.st_uid, folder.st_gid)
    }
    try attempt("lock \(path)/lock") { flock(file.number, LOCK_EX | LOCK_NB) }
    return file
  }
}
