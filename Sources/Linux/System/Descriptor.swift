import Glibc

/// An open file, closed when it is released.
package final class Descriptor: Sendable {
  package let number: Int32

  init(owning number: Int32) { self.number = number }

  /// No child process inherits it, so a grab cannot outlive the daemon.
  package convenience init(path: String, flags: Int32, mode: mode_t = 0o644) throws(SystemError) {
    self.init(owning: try attempt("open \(path)") { open(path, flags | O_CLOEXEC | O_NOCTTY, mode) })
  }

  deinit { close(number) }

  /// Appends up to `limit` bytes, and returns how many; 0 is the end of the file.
  package func read(into bytes: inout [UInt8], limit: Int, from name: @autoclosure () -> String)
    throws(SystemError)
    -> Int
  {
    let start = bytes.count
    bytes.append(contentsOf: repeatElement(0, count: limit))
    var count = 0
    defer { bytes.removeLast(limit - count) }
    count = try attempt("read \(name())") {
      bytes[start...].withUnsafeMutableBytes { Glibc.read(number, $0.baseAddress, limit) }
    }
    return count
  }

  /// The first byte of a sysfs attribute, read afresh without allocating.
  var firstByte: UInt8? {
    var byte: UInt8 = 0
    return pread(number, &byte, 1, 0) == 1 ? byte : nil
  }
}

/// Buffered output that remembers its first failure.
package final class Output {
  /// Bytes collected before a write.
  private static let bufferSize = 1 << 16

  private let name: String
  private let file: Descriptor?
  private var bytes: [UInt8] = []
  private var failure: SystemError?

  /// Standard output.
  package init() {
    name = "standard output"
    file = nil
  }

  package init(path: String) throws(SystemError) {
    name = path
    file = try Descriptor(path: path, flags: O_WRONLY | O_CREAT | O_TRUNC)
  }

  package var isTerminal: Bool { isatty(file?.number ?? STDOUT_FILENO) == 1 }

  /// Whether it is a pipe whose reader has yet to take something that was flushed.
  package var isReaderBehind: Bool {
    let descriptor = file?.number ?? STDOUT_FILENO
    var (status, unread) = (stat(), Int32(0))
    return fstat(descriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFIFO
      && ioctl(descriptor, UInt(FIONREAD), &unread) == 0 && unread > 0
  }

  package func write(_ text: String) { write { $0 += text.utf8 } }

  package func write(_ append: (inout [UInt8]) -> Void) {
    append(&bytes)
    if bytes.count >= Self.bufferSize { flush() }
  }

  /// Writes a line at once.
  package func print(_ line: String) {
    write(line + "\n")
    flush()
  }

  package func flush() {
    do { if failure == nil { try writeAll(bytes, to: file?.number ?? STDOUT_FILENO, name) } } catch {
      failure = error
    }
    bytes.removeAll(keepingCapacity: true)
  }

  /// Flushes, and throws if anything was not written.
  package func finish() throws(SystemError) {
    flush()
    if let failure { throw failure }
  }
}

func writeAll(_ bytes: [UInt8], to descriptor: Int32, _ name: String) throws(SystemError) {
  var rest = bytes[...]
  while !rest.isEmpty {
    rest = rest.dropFirst(
      try attempt("write \(name)") { rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) } })
  }
}
