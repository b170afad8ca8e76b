import Glibc

/// One end of a Unix stream socket that carries lines. It never blocks, and its buffers are bounded.
package final class Connection {
  /// The maximum bytes that may be queued for a slow peer before the peer is disconnected. That is several
  /// seconds of a drag.
  package static let queueLimit = 1 << 16

  /// The peer's user ID, as the kernel reports it through `SO_PEERCRED`.
  package let user: uid_t
  package var onLine: (ArraySlice<UInt8>) -> Void = { _ in }
  /// This callback runs once, when the peer has gone, exceeded a limit or fallen too far behind.
  package var onClose: () -> Void = {}
  /// This callback runs when a read ends in the middle of a line.
  package var onPartialLine: () -> Void = {}
  /// While this flag is false, the peer's data waits in the kernel and causes no wake-ups. A hang-up is still
  /// noticed.
  package var isReading = true { didSet { watch?.wantsInput = isReading } }
  private let socket: Descriptor
  private let lineLimit: Int
  private var watch: Watch?
  private var incoming: [UInt8] = []
  private var outgoing: [UInt8] = []
  private let isServing: Bool

  init(_ socket: Descriptor, lineLimit: Int, isServing: Bool, on loop: EventLoop)
    throws(SystemError)
  {
    self.socket = socket
    self.lineLimit = lineLimit
    self.isServing = isServing
    var credentials: (process: pid_t, user: uid_t, group: gid_t) = (0, .max, .max)
    var size = socklen_t(MemoryLayout.size(ofValue: credentials))
    getsockopt(socket.number, SOL_SOCKET, SO_PEERCRED, &credentials, &size)
    user = credentials.user
    _ = fcntl(socket.number, F_SETFD, FD_CLOEXEC)
    _ = fcntl(socket.number, F_SETFL, O_NONBLOCK)
    watch = try Watch(socket.number, of: socket, on: loop) { [weak self] in self?.serve() }
  }

  package convenience init(to path: String, on loop: EventLoop) throws(SystemError) {
    let socket = try makeSocket(at: path, "connect to \(path)", connect)
    try self.init(socket, lineLimit: Self.queueLimit, isServing: false, on: loop)
  }

  package func send(_ bytes: [UInt8]) {
    guard watch != nil else { return }
    let sent = outgoing.isEmpty ? transmit(bytes) : 0
    guard sent < bytes.count else { return }
    guard outgoing.count + bytes.count - sent <= Self.queueLimit else { return close() }
    outgoing += bytes[sent...]
    watch?.wantsOutput = true
  }

  package func close() {
    guard watch != nil else { return }
    watch = nil
    shutdown(socket.number, Int32(SHUT_RDWR))
    onClose()
  }

  private func transmit(_ bytes: [UInt8]) -> Int {
    max(Glibc.send(socket.number, bytes, bytes.count, Int32(MSG_NOSIGNAL)), 0)
  }

  /// The number of bytes up to the end of the next line. A server reads one line in each iteration of the
  /// event loop, so that a busy client delays no touch.
  private var nextLineLength: Int {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1024) { bytes in
      let count = max(recv(socket.number, bytes.baseAddress, bytes.count, Int32(MSG_PEEK)), 0)
      return bytes[..<count].firstIndex(of: UInt8(ascii: "\n")).map { $0 + 1 } ?? max(count, 1)
    }
  }

  private var hasPeerClosed: Bool {
    var state = pollfd(fd: socket.number, events: 0, revents: 0)
    return poll(&state, 1, 0) != 0
  }

  private func serve() {
    if !outgoing.isEmpty { outgoing.removeFirst(transmit(outgoing)) }
    watch?.wantsOutput = !outgoing.isEmpty
    guard isReading else { return hasPeerClosed ? close() : () }
    let count: Int
    do {
      count = try socket.read(into: &incoming, limit: isServing ? nextLineLength : 4096, from: "a socket")
    } catch {
      return error.code == EAGAIN ? () : close()
    }
    guard count > 0 else {
      // A client such as `echo 1 level | socat` shuts down its sending side and keeps listening, so its
      // connection stays open.
      if isServing, !hasPeerClosed { watch?.wantsInput = false } else { close() }
      return
    }
    while watch != nil, let end = incoming.prefix(lineLimit).firstIndex(of: UInt8(ascii: "\n")) {
      // The line is handled before it is removed, so that the buffer is not shared when it changes, and is
      // not copied.
      onLine(incoming[..<end])
      incoming.removeFirst(end + 1)
    }
    if incoming.count >= lineLimit { close() } else if !incoming.isEmpty, watch != nil { onPartialLine() }
  }
}
