import Glibc

/// Buffered output that remembers its first failure.
package final class Output {
  /// Bytes collected before a write.
  private static let bufferSize = 1 << 16

  /// Called once, when a write has failed.
  package var onFailure: (SystemError) -> Void = { _ in }
  private let name: String
  private let number: Int32
  /// Keeps a named file open.
  private var file: Descriptor?
  private var bytes: [UInt8] = []
  private var failure: SystemError?

  /// Standard output, or standard error.
  package init(isError: Bool = false) {
    name = isError ? "standard error" : "standard output"
    number = isError ? STDERR_FILENO : STDOUT_FILENO
  }

  /// A private file is its owner's alone, even one that was there before. A device or a pipe stays as it is.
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
    // FAT has no modes to set.
    if fchmod(number, 0o600) != 0, status.st_uid != geteuid() { throw SystemError("make \(name) private") }
  }

  package var isTerminal: Bool { isatty(number) == 1 }

  /// Whether it is a pipe whose reader has yet to take something that was flushed.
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

  /// Writes a line at once.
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
