import CLinux
import Glibc

extension Process {
  /// Runs a program without a shell, waits for it to end, and returns its standard output. Its standard error
  /// is discarded.
  package static func output(of arguments: [String], adding variables: [String: String] = [:])
    throws(SystemError) -> (bytes: [UInt8], succeeded: Bool)
  {
    let output = try Descriptor.inMemory()
    let id = try spawn(arguments, adding: variables, output: output.number)
    var status = Int32(0)
    try attempt("wait for \(arguments.first ?? "")") { waitpid(id, &status, 0) }
    return (try output.contents(limit: .max), status == 0)
  }
}

extension Descriptor {
  /// Makes a file in memory for a program's output. Unlike a pipe it never fills, so it need not be read
  /// while the program runs.
  static func inMemory() throws(SystemError) -> Descriptor {
    Descriptor(owning: try attempt("make a file in memory") { memfd_create("output", MFD_CLOEXEC) })
  }

  /// Reads at most `limit` bytes from the start of the file.
  func contents(limit: Int) throws(SystemError) -> [UInt8] {
    defer { withExtendedLifetime(self) {} }
    return try Files.read("/proc/self/fd/\(number)", limit: limit)
  }
}
