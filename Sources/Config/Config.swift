import Gestures
import Lights
import Text

/// A parsed and validated config file, with its settings and warnings.
package struct Config: Equatable, Sendable {
  /// The maximum number of gestures, of device tables, and of entries in a list.
  package static let tableLimit = 64

  package var settings = Settings()
  /// Warnings about settings that interfere with ordinary input, or that cannot take effect.
  package var warnings: [Problem] = []

  /// The document that the config was read from, without the system's keys that a personal file has made
  /// meaningless.
  package private(set) var root = ConfigNode.empty

  /// Every key with the value that is in force, whether the file has the key or not.
  private var valuesInForce = ConfigNode.empty

  /// The file without its comments.
  package var toml: String { root.toml }

  /// Creates the config that an empty or missing file gives.
  package init() { self.init(TableReader(.empty), keyCodes: [:]) }

  /// Validates a parsed file. `keyCodes` gives the code of each `KEY_` name.
  package init(_ root: ConfigNode, keyCodes: [String: Int32]) throws(ConfigError) {
    try self.init(root, over: nil, keyCodes: keyCodes)
  }

  /// Validates a parsed file. If `system` is given, `root` is a personal file merged over that config's
  /// document, and `judge` may refuse further settings.
  init(
    _ root: ConfigNode, over system: Config?, keyCodes: [String: Int32],
    judge: (inout Settings) -> [Problem] = { _ in [] }
  ) throws(ConfigError) {
    let file = TableReader(
      root, over: system.map { TableReader.System(written: $0.root, inForce: $0.valuesInForce) })
    self.init(file, keyCodes: keyCodes)
    file.refuseUnknownKeys(suggesting: system == nil ? [] : AgentConfig.keys)
    guard file.findings.problems.isEmpty else { throw ConfigError(file.findings.problems) }
    let refusals = file.findings.refusals + judge(&settings)
    guard refusals.isEmpty else { throw ConfigError(refusals) }
    self.root = root.removingValues(at: file.findings.obsoleteKeys)
  }

  init(_ file: TableReader, keyCodes: [String: Int32]) {
    var (settings, writer) = (Settings(), Settings().writer)
    var bindings = BindingsReader(keyCodes: keyCodes)
    file.table("input") { $0.readInput(into: &settings) }
    file.readLevels(into: &settings.defaults) { $0.read("writer", Format.choice(), into: &writer, .anyone) }
    settings.writer = writer
    bindings.read(file, into: &settings.defaults)
    file.tables("device") { settings.deviceTables.append($0.readDevice(over: settings, bindings)) }
    file.table("pause") { $0.readPause(into: &settings.pause) }
    file.warnOfUnusedLevels(in: settings)
    settings.applicationGlobs = settings.listedApplications
    settings.keys = Set(settings.actions.flatMap(\.keys))
    self.settings = settings
    for profile in settings.profiles {
      warnings += bindings.warnings(for: profile).filter { !warnings.contains($0) }
    }
    warnings = (warnings + file.findings.warnings).sorted { $0.position < $1.position }
    valuesInForce = file.values
  }

  /// Every setting of the service and of the agent, as one document for `gestured config get`.
  package func values(with agent: AgentConfig) -> ConfigNode {
    var values = ConfigNode.empty.with(valuesInForce.members + agent.values)
    for command in values[["command"]]?.members ?? [] where values[["gesture", command.key]] != nil {
      for var run in command.members {
        // The command is printed after the gesture's other keys.
        run.keyPosition.line = .max
        values.put(run, in: ["gesture", command.key])
      }
    }
    return values
  }
}
