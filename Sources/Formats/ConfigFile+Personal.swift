import Config
import Linux

extension ConfigFile {
  package static var personalPath: String { UserFolder.config + "/gestured/gestured.toml" }
  /// The file in which a user may keep the agent's settings apart from the personal file.
  package static var agentPath: String { UserFolder.config + "/gestured/agent.toml" }

  /// Returns a user's settings, which are the parsed personal file laid over the agent's own file.
  package static func personal(_ personal: ConfigNode, over path: String = agentPath) throws(ConfigError)
    -> PersonalFile
  {
    let base: ConfigNode
    do {
      base = try root(at: path, mayBeMissing: true)
      _ = try AgentConfig(base)
    } catch {
      var error = error
      for index in error.problems.indices { error.problems[index].otherFile = path }
      throw error
    }
    return try PersonalFile(personal, over: base)
  }

  /// Returns the config that the service would apply for a user with this personal file.
  package static func config(_ personal: PersonalFile, over system: Config) throws(ConfigError) -> Config {
    try Config(personal, over: system, keyCodes: keyCodes)
  }

  /// Returns the config that the service would apply for a user whose personal file holds `bytes`.
  package static func config(personal bytes: [UInt8], over system: Config) throws(ConfigError) -> Config {
    try config(PersonalFile(parse(bytes)), over: system)
  }
}
