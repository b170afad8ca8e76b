import Glibc

/// A connection to another program's Unix socket, or a stand-in for one in a test. Releasing the object
/// closes the connection.
package protocol ByteStream: AnyObject {
  /// Sends a short request. The connection ends if the peer has no room for the whole request.
  func send(_ bytes: [UInt8])
}

/// A `ByteStream` over a real Unix socket, for peers whose protocol is not line-based as that of a
/// `Connection` is.
package final class SocketStream: ByteStream {
  /// The maximum number of received bytes that may wait to be parsed. That is far more than any
  /// compositor's list of devices needs.
  private static let limit = 1 << 24

  private let socket: Descriptor
  private var watch: Watch?
  private var incoming: [UInt8] = []

  /// Connects to the socket at `path`. `onBytes` removes the bytes that it has parsed, and `onClose` receives
  /// the remaining bytes.
  package init(
    to path: String, on loop: EventLoop, onBytes: @escaping (inout [UInt8]) -> Void,
    onClose: @escaping ([UInt8]) -> Void
  ) throws(SystemError) {
    socket = try makeSocket(at: path, "connect to \(path)", connect)
    watch = try Watch(socket.number, of: socket, on: loop) { [weak self] in
      guard let self else { return }
      if receive() { return onBytes(&incoming) }
      watch = nil
      onClose(incoming)
    }
  }

  package func send(_ bytes: [UInt8]) {
    if Glibc.send(socket.number, bytes, bytes.count, Int32(MSG_NOSIGNAL)) != bytes.count {
      shutdown(socket.number, Int32(SHUT_RDWR))
    }
  }

  /// Reads the available bytes, and returns false if the stream has ended, failed or exceeded its limit.
  private func receive() -> Bool {
    do {
      return try socket.read(into: &incoming, limit: 1 << 16, from: "a socket") > 0
        && incoming.count <= Self.limit
    } catch {
      return error.code == EAGAIN
    }
  }
}
