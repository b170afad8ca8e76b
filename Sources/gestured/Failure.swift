import Config
import Formats

/// The end of a command that did not succeed.
struct Failure: Error {
  /// The codes of sysexits.h.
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

  let status: Status
  let lines: [String]

  init(_ status: Status, lines: [String]) {
    self.status = status
    self.lines = lines
  }

  init(_ status: Status, _ message: String, _ details: [String] = []) {
    self.init(status, lines: ["gestured: " + message] + details)
  }

  init(_ error: ConfigError, in path: String) {
    self.init(.config, lines: error.problems.map { $0.text(in: path) })
  }
}

/// The config file that a command was given, or the system's.
struct ConfigSource {
  let path: String
  let isExplicit: Bool

  init(_ arguments: Arguments) { self.init(path: arguments[.config]) }

  init(path: String?) {
    self.path = path ?? ConfigFile.systemPath
    isExplicit = path != nil
  }

  func load() throws(Failure) -> Config {
    do { return try ConfigFile.config(at: path, mayBeMissing: !isExplicit) } catch {
      throw Failure(error, in: path)
    }
  }
}
