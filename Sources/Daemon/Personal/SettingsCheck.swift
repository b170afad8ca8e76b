import Config
import Formats

/// A job that validates a user's personal file and merges it over the system's config. The job may take
/// milliseconds, so it never runs on the thread that forwards touches.
package struct SettingsCheck: Equatable, Sendable {
  /// A personal file as the agent sent it: one line for each value, each with a line break.
  typealias Outline = [UInt8]

  /// The result of checking a personal file.
  package struct Outcome: Sendable {
    let check: SettingsCheck
    /// The first problem of the newest file.
    var problem: Problem?
    /// The settings from the newest file that is allowed, or nil if no such file changes anything.
    var settings: (value: Settings, toml: String)?
  }

  let client: ClientID
  let id: Int
  let newest: Outline
  let lastGood: Outline
  let system: Config

  package func run() -> Outcome {
    var outcome = Outcome(check: self)
    var config: Config?
    do { config = try layer(newest) } catch {
      outcome.problem = error.problems.first
      config = try? layer(lastGood)
    }
    outcome.settings = config.map { ($0.settings, $0.toml) }
    return outcome
  }

  private func layer(_ outline: Outline) throws(ConfigError) -> Config? {
    let lines = outline.split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
    guard let root = ConfigNode(outline: lines) else {
      throw ConfigError([Problem(at: .start, "the service cannot read what it was sent; restart the agent")])
    }
    let file = try PersonalFile(root)
    return file.changesNothing ? nil : try ConfigFile.config(file, over: system)
  }
}
