import Glibc

extension Process {
  /// Runs a program without a shell, waits for it to end, and returns its standard output. Its standard error
  /// is discarded.
  package static func output(of arguments: [String], adding variables: [String: String] = [:])
    throws(SystemError) -> (bytes: [UInt8], succeeded: Bool)
  {
    var ends: [Int32] = [0, 0]
    try attempt("make a pipe") { pipe(&ends) }
    let reader = Descriptor(owning: ends[0])
    let id: pid_t
    do {
      defer { close(ends[1]) }
      for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
      id = try spawn(arguments, adding: variables, output: ends[1])
    }
    var bytes = [UInt8]()
    var status = Int32(0)
    while try reader.read(into: &bytes, limit: 4096, from: "a pipe") > 0 {}
    try attempt("wait for \(arguments.first ?? "")") { waitpid(id, &status, 0) }
    return (bytes, status == 0)
  }
}
