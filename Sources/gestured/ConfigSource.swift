import Config
import Formats
import Linux

/// Locates and loads a config file: the one named on the command line, or else the default one.
struct ConfigSource {
  let path: String
  let isExplicit: Bool

  /// The agent's own file in its usual place.
  static var agent: ConfigSource { ConfigSource(path: nil, or: ConfigFile.agentPath) }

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
    Files.exists(path) ? "\(path): no errors" : "\(path) is optional, and there is none"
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

  /// Loads the agent's own file.
  func loadAgentFile(_ parsed: ConfigNode? = nil) throws(Failure) -> ConfigNode {
    let root = if let parsed { parsed } else { try root() }
    _ = try Failure.convertingConfigErrors(path) { () throws(ConfigError) in try AgentConfig(root) }
    return root
  }

  /// Loads a personal file, and returns it with the config that the service would apply for its user. The
  /// agent's settings are laid over `agentFile`.
  func load(_ parsed: ConfigNode? = nil, over system: Config, and agentFile: ConfigNode = .empty)
    throws(Failure) -> (file: PersonalFile, config: Config)
  {
    let root = if let parsed { parsed } else { try root() }
    return try Failure.convertingConfigErrors(path) { () throws(ConfigError) in
      let file = try PersonalFile(root, over: agentFile)
      return (file, try ConfigFile.config(file, over: system))
    }
  }
}
