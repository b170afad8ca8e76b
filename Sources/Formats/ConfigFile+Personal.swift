import Config

extension ConfigFile {
  package static var personalPath: String { userFolder + "/gestured.toml" }

  package static func personal(at path: String, mayBeMissing: Bool) throws(ConfigError) -> PersonalFile {
    try PersonalFile(root(at: path, mayBeMissing: mayBeMissing))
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
