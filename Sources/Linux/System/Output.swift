import Glibc

/// Buffered output to a file or a standard stream. After a write has failed, further output is discarded and
/// the error is kept.
package final class Output {
  /// The number of bytes that are collected before they are written.
  private static let bufferSize = 1 << 16

  /// Called once, with the error of the first write that fails.
  package var onFailure: (SystemError) -> Void = { _ in }
  private let name: String
  private let number: Int32
  /// The descriptor of a file that was opened by path, which is kept so that the file stays open.
  private var file: Descriptor?
  private var bytes: [UInt8] = []
  private var failure: SystemError?

  /// Creates an output to standard output or, with `isError`, to standard error.
  package init(isError: Bool = false) {
    name = isError ? "standard error" : "standard output"
    number = isError ? STDERR_FILENO : STDOUT_FILENO
  }

  /// Creates or truncates a file. With `isPrivate`, only the owner may read the file, even if it existed
  /// before. The mode of a device or a pipe is never changed.
  package init(path: String, isPrivate: Bool = false) throws(SystemError) {
    let mode: mode_t = isPrivate ? 0o600 : 0o644
    let file = try Descriptor(path: path, flags: O_WRONLY | O_CREAT | O_TRUNC, mode: mode)
    name = path
    number = file.number
    self.file = file
    if isPrivate { try makePrivate() }
  }

  private func makePrivate() throws(SystemError) {
    var status = stat()
    guard fstat(number, &status) == 0, status.st_mode & S_IFMT == S_IFREG, status.st_mode & 0o077 != 0 else {
      return
    }
    // A failure on the user's own file is ignored, because FAT file systems have no modes to set.
    if fchmod(number, 0o600) != 0, status.st_uid != geteuid() { throw SystemError("make \(name) private") }
  }

  package var isTerminal: Bool { isatty(number) == 1 }

  /// Whether the output is a pipe that still holds bytes which its reader has not read.
  package var isReaderBehind: Bool {
    var status = stat()
    var unread = Int32(0)
    return fstat(number, &status) == 0 && status.st_mode & S_IFMT == S_IFIFO
      && ioctl(number, UInt(FIONREAD), &unread) == 0 && unread > 0
  }

  package func write(_ text: String) { write { $0 += text.utf8 } }

  package func write(_ append: (inout [UInt8]) -> Void) {
    append(&bytes)
    if bytes.count >= Self.bufferSize { flush() }
  }

  /// Writes a line and flushes the buffer.
  package func print(_ line: String) {
    write(line + "\n")
    flush()
  }

  package func flush() {
    do { if failure == nil { try writeAll(bytes, to: number, name) } } catch {
      failure = error
      onFailure(error)
    }
    bytes.removeAll(keepingCapacity: true)
  }

  /// Flushes the buffer, and throws if any write has failed.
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
