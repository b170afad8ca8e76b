import Glibc

/// Returns a non-blocking Unix stream socket. `attach` is `connect` or `bind`, and is applied to `path`.
func makeSocket(
  at path: String, _ action: String, _ attach: (Int32, UnsafePointer<sockaddr>?, socklen_t) -> Int32
)
  throws(SystemError) -> Descriptor
{
  var address = sockaddr_un()
  address.sun_family = sa_family_t(AF_UNIX)
  guard path.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else {
    throw SystemError(action, code: ENAMETOOLONG)
  }
  withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
  let type = SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue
  let socket = Descriptor(owning: try attempt(action) { Glibc.socket(AF_UNIX, Int32(type), 0) })
  try attempt(action) {
    withUnsafeBytes(of: address) {
      attach(socket.number, $0.assumingMemoryBound(to: sockaddr.self).baseAddress, socklen_t($0.count))
    }
  }
  return socket
}
