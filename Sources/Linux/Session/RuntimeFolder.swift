import CLinux
import Glibc

/// The folder for the daemon's lock and socket.
package enum RuntimeFolder {
  /// systemd's `RUNTIME_DIRECTORY` would mislead a client that runs in a unit with a folder of its own.
  package static var path: String { environment("GESTURED_RUNTIME_DIR") ?? "/run/gestured" }
  package static var socket: String { path + "/socket" }

  /// Whether a daemon listens on the socket.
  package static var hasService: Bool { (try? Connection(to: socket, on: EventLoop())) != nil }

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
