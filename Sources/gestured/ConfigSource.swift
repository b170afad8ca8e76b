import Config
import Formats

/// Locates and loads the system config: the file named on the command line, or else the default file.
struct ConfigSource {
  let path: String
  let isExplicit: Bool

  init(_ arguments: Arguments) { self.init(path: arguments[.config]) }

  init(path: String?) {
    self.path = path ?? ConfigFile.systemPath
    isExplicit = path != nil
  }

  func root() throws(Failure) -> ConfigNode {
    try Failure.convertingConfigErrors(path) { () throws(ConfigError) in
      try ConfigFile.root(at: path, mayBeMissing: !isExplicit)
    }
  }

  func load() throws(Failure) -> Config { try config(from: root()) }

  func config(from root: ConfigNode) throws(Failure) -> Config {
    try Failure.convertingConfigErrors(path) { () throws(ConfigError) in try ConfigFile.config(from: root) }
  }
}
