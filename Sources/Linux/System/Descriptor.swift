import Glibc

/// An open file descriptor, which is closed when this object is released.
package final class Descriptor: Sendable {
  package let number: Int32

  init(owning number: Int32) { self.number = number }

  /// Opens a file with `O_CLOEXEC`. No child process inherits the descriptor, so a device grab cannot outlive
  /// the daemon.
  package convenience init(path: String, flags: Int32, mode: mode_t = 0o644) throws(SystemError) {
    self.init(owning: try attempt("open \(path)") { open(path, flags | O_CLOEXEC | O_NOCTTY, mode) })
  }

  deinit { close(number) }

  /// Reads up to `limit` bytes and appends them to `bytes`. Returns how many were read, which is 0 at the end
  /// of the file.
  package func read(into bytes: inout [UInt8], limit: Int, from name: @autoclosure () -> String)
    throws(SystemError) -> Int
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
