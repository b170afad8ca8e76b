import CLinux
import Glibc

/// A listening Unix socket that any user may connect to. The code that owns the listener decides which
/// clients to serve.
package final class Listener {
  private let path: String
  private let watch: Watch

  package init(
    at path: String, lineLimit: Int, on loop: EventLoop, onConnection: @escaping (Connection) -> Void
  ) throws(SystemError) {
    unlink(path)
    let mask = umask(0o111)
    defer { umask(mask) }
    let socket = try makeSocket(at: path, "listen on \(path)", bind)
    try attempt("listen on \(path)") { listen(socket.number, 64) }
    self.path = path
    watch = try Watch(socket.number, of: socket, on: loop) { [unowned loop] in
      let client = accept(socket.number, nil, nil)
      guard client >= 0,
        let connection = try? Connection(
          Descriptor(owning: client), lineLimit: lineLimit, isServing: true, on: loop)
      else { return }
      onConnection(connection)
    }
  }

  deinit { unlink(path) }

  /// While this flag is false, new connections wait in the kernel's backlog.
  package var isAccepting: Bool {
    get { watch.wantsInput }
    set { watch.wantsInput = newValue }
  }

  /// Makes the kernel refuse every user but root, the socket's owner and `user`. A nil `user` admits
  /// everybody again.
  package func restrict(to user: uid_t?) throws(SystemError) {
    let action = "set who may connect to \(path)"
    guard let list = acl_from_text(user.map { "u::rw,u:\($0):rw,g::-,m::rw,o::-" } ?? "u::rw,g::rw,o::rw")
    else {
      throw SystemError(action)
    }
    defer { acl_free(UnsafeMutableRawPointer(list)) }
    try attempt(action) { acl_set_file(path, acl_type_t(ACL_TYPE_ACCESS), list) }
  }
}
