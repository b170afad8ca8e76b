import Config
import Formats
import Linux

/// Locates and loads a config file: the one named on the command line, or else the default one.
struct ConfigSource {
  let path: String
  let isExplicit: Bool

  /// Locates the system's file.
  init(_ arguments: Arguments) { self.init(path: arguments[.config]) }

  /// Locates the user's personal file.
  init(personal arguments: Arguments) { self.init(path: arguments[.userConfig], or: ConfigFile.personalPath) }

  init(path: String?, or usual: String = ConfigFile.systemPath) {
    self.path = path ?? usual
    isExplicit = path != nil
  }

  /// A line which says that the file has loaded, or that it does not exist.
  var summary: String {
    path + (Files.exists(path) ? ": no errors" : ": not there, so it changes no setting")
  }

  func root() throws(Failure) -> ConfigNode {
    try Failure.convertingConfigErrors(path) { () throws(ConfigError) in
      try ConfigFile.root(at: path, mayBeMissing: !isExplicit)
    }
  }

  /// Loads the system's file. A caller that has parsed the file passes the result, since a pipe can be read
  /// only once.
  func load(_ parsed: ConfigNode? = nil) throws(Failure) -> Config {
    let root = if let parsed { parsed } else { try root() }
    return try Failure.convertingConfigErrors(path) { () throws(ConfigError) in
      try ConfigFile.config(from: root)
    }
  }

  /// Loads a personal file, and returns it with the config that the service would apply for its user.
  func load(_ parsed: ConfigNode? = nil, over system: Config) throws(Failure) -> (
    file: PersonalFile, config: Config
  ) {
    let root = if let parsed { parsed } else { try root() }
    return try Failure.convertingConfigErrors(path) { () throws(ConfigError) in
      let file = try ConfigFile.personal(root)
      return (file, try ConfigFile.config(file, over: system))
    }
  }
}
