import Config
import Formats
import Linux

/// Locates and loads the personal config: the file named with `--user-config`, or else the user's default
/// file.
struct PersonalSource {
  let path: String
  let isExplicit: Bool

  init(_ arguments: Arguments) {
    path = arguments[.userConfig] ?? ConfigFile.personalPath
    isExplicit = arguments.has(.userConfig)
  }

  func load(over system: Config) throws(Failure) -> (file: PersonalFile, config: Config) {
    try Failure.convertingConfigErrors(path) { () throws(ConfigError) in
      let file = try ConfigFile.personal(at: path, mayBeMissing: !isExplicit)
      return (file, try ConfigFile.config(file, over: system))
    }
  }
}
