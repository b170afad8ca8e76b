import CLinux
import Glibc

/// The folder for the daemon's lock and socket.
package enum RuntimeFolder {
  /// The folder's path. systemd's `RUNTIME_DIRECTORY` is not used, because it would mislead a client that
  /// runs in a unit with a runtime folder of its own.
  package static var path: String { environment("GESTURED_RUNTIME_DIR") ?? "/run/gestured" }
  package static var socket: String { path + "/socket" }

  /// Whether a daemon listens on the socket.
  package static var hasService: Bool { (try? Connection(to: socket, on: EventLoop())) != nil }

  /// Takes the daemon's lock, which is held until the returned descriptor is released. Throws `EWOULDBLOCK`
  /// if another daemon holds the lock.
  package static func lock() throws(SystemError) -> Descriptor {
    if mkdir(path, 0o755) == 0 { chmod(path, 0o755) }
    let file = try Descriptor(
      path: path + "/lock", flags: O_RDONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK, mode: 0o600)
    // The lock file is given to the folder's owner, because the service must be able to open a lock that root
    // created there. No other user may hold the lock.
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
