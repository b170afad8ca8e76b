import Config
import Linux

extension ConfigFile {
  package static var personalPath: String { UserFolder.config + "/gestured/gestured.toml" }
  /// The file in which a user may keep the agent's settings apart from the personal file.
  package static var agentPath: String { UserFolder.config + "/gestured/agent.toml" }

  /// Reads and validates the agent's own file, over which the personal file is then laid.
  package static func agentRoot(at path: String = agentPath) throws(ConfigError) -> ConfigNode {
    let root = try root(at: path, mayBeMissing: true)
    _ = try AgentConfig(root)
    return root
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
