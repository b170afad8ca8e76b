import CLinux
import Glibc

extension Process {
  /// Returns this user's processes that have not ended, each with the first 15 bytes of its program's name.
  package static func ofThisUser() -> [(id: pid_t, name: String)] {
    Files.names(in: "/proc").compactMap { folder in
      var status = stat()
      guard let id = pid_t(folder), stat("/proc/" + folder, &status) == 0, status.st_uid == user,
        // The line reads `ID (NAME) STATE …`, and only the name can hold a bracket.
        let line = try? Files.read("/proc/\(id)/stat", limit: 64),
        let start = line.firstIndex(of: UInt8(ascii: "(")), let end = line.lastIndex(of: UInt8(ascii: ")")),
        start < end, line.dropFirst(end + 2).first != UInt8(ascii: "Z")
      else { return nil }
      return (id, String(decoding: line[(start + 1)..<end], as: UTF8.self))
    }
  }

  /// Calls `onExit` once when a process has ended, unless the returned watch has been released. The process
  /// need not be a child of this one.
  package static func watch(_ id: pid_t, on loop: EventLoop, onExit: @escaping () -> Void) throws(SystemError)
    -> Watch
  {
    let process = Descriptor(owning: try attempt("watch process \(id)") { open_pidfd(id) })
    let watch = try Watch(process.number, of: process, on: loop, onExit)
    watch.fireOnlyOnce()
    return watch
  }
}
