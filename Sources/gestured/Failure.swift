import Config
import Glibc
import Linux

/// An error that ends a command, with the lines to print and the exit status.
struct Failure: Error {
  /// The exit statuses that gestured uses, numbered as in sysexits.h.
  enum Status: Int32 {
    case usage = 64
    case badData = 65
    case noInput = 66
    case unavailable = 69
    case system = 71
    case cannotCreate = 73
    case alreadyRunning = 75
    case permission = 77
    case config = 78
  }

  static let serviceIsStopped = Failure(
    .unavailable, "the service is not running, so no gesture works; see gestured doctor")

  let status: Status
  let lines: [String]

  init(_ status: Status, lines: [String]) {
    self.status = status
    self.lines = lines
  }

  init(_ status: Status, _ message: String, _ details: [String] = []) {
    self.init(status, lines: ["gestured: " + message] + details)
  }

  /// Runs `body`, and converts a config error into a failure that gives each problem's position in the file
  /// at `path`.
  static func convertingConfigErrors<Value>(_ path: String, _ body: () throws(ConfigError) -> Value)
    throws(Failure) -> Value
  {
    do { return try body() } catch { throw Failure(error.problems, in: path) }
  }

  init(_ problems: [Problem], in path: String) {
    self.init(.config, lines: problems.map { $0.text(in: path) })
  }

  /// Prints the error's lines to standard error, and exits with the error's status.
  func end() -> Never {
    for line in lines { Log.writeNow(line) }
    exit(status.rawValue)
  }
}
