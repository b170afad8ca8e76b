import Glibc

/// The error of a failed system call: the action that was attempted, and the `errno` code.
package struct SystemError: Error, Equatable, CustomStringConvertible {
  package let action: String
  package let code: Int32

  /// Creates an error. `action` is a phrase that completes "cannot …", such as "open /dev/uinput".
  package init(_ action: String, code: Int32 = errno) {
    self.action = action
    self.code = code
  }

  package var isPermission: Bool { code == EACCES || code == EPERM || code == EROFS }
  package var description: String { "cannot \(action): \(String(cString: strerror(code)))" }
}

/// Runs a system call that returns -1 on failure, and throws its `errno`. The call is repeated if a signal
/// interrupts it.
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

/// Throws if `code` is a negative `errno` value, which is how systemd's and libevdev's functions report
/// failure.
func check(_ action: @autoclosure () -> String, _ code: Int32) throws(SystemError) {
  if code < 0 { throw SystemError(action(), code: -code) }
}
