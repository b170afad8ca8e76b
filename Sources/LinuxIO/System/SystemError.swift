import Glibc

/// A failed system call: what was being done, and the kernel's answer.
package struct SystemError: Error, Equatable, CustomStringConvertible {
  package let action: String
  package let code: Int32

  /// `action` completes "cannot …".
  package init(_ action: String, code: Int32 = errno) { (self.action, self.code) = (action, code) }

  package var isPermission: Bool { code == EACCES || code == EPERM || code == EROFS }
  package var description: String { "cannot \(action): \(String(cString: strerror(code)))" }
}

/// Runs a call that returns -1 on failure, again if a signal interrupts it.
@discardableResult
func attempt<Result: BinaryInteger>(_ action: @autoclosure () -> String, _ call: () -> Result)
  throws(SystemError) -> Result
{
  while true {
    let result = call()
    if result >= 0 { return result }
    let code = errno
    if code != EINTR { throw SystemError(action(), code: code) }
  }
}

extension String {
  /// Nil for a null pointer.
  init?(nullable text: UnsafePointer<CChar>?) {
    guard let text else { return nil }
    self.init(cString: text)
  }

  /// From a buffer that a C call has filled with a terminated string.
  init(terminated bytes: some Sequence<CChar>) {
    self.init(decoding: bytes.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}

/// The value of an environment variable, unless it is unset or empty.
package func environment(_ name: String) -> String? {
  String(nullable: getenv(name)).flatMap { $0.isEmpty ? nil : $0 }
}
