/// A user's own `gestured.toml`, split into the service's settings and the agent's settings. The commands
/// that the agent runs never reach the service.
package struct PersonalFile: Equatable, Sendable {
  /// The maximum bytes in the outline of the service's settings, which is about 800 values.
  package static let sizeLimit = 32 << 10
  // The remaining limits bound the work that the settings can cause on the thread that forwards touches.
  /// The maximum bytes in a key or a string. Application IDs and device names are far shorter.
  private static let textLimit = 128
  /// The maximum number of items in all of the file's lists together.
  private static let itemLimit = 192
  private static let deviceLimit = 8

  /// The part of the file that is sent to the service.
  package private(set) var settings = ConfigNode.empty
  /// The part of the file that stays with the agent: the indicator and the commands.
  package private(set) var agent = AgentConfig()

  /// Creates the value that an empty or missing file has.
  package init() {}

  /// Splits a parsed file, and checks everything that can be checked without the system's file. The
  /// agent's settings are laid over the document `base`.
  package init(_ root: ConfigNode, over base: ConfigNode = .empty) throws(ConfigError) {
    let root = try root.movingCommandsOutOfGestures()
    let isAgents = { (node: ConfigNode) in AgentConfig.keys.contains(node.key) }
    agent = try AgentConfig(root.keeping(isAgents).layered(over: base))
    settings = root.keeping { !isAgents($0) }
    if let excess { throw ConfigError([excess]) }
  }

  /// Whether the file leaves the service's settings unchanged.
  package var changesNothing: Bool { settings.members.isEmpty }

  /// Returns a warning for each setting that one of the system's device tables also sets, since that table
  /// wins for its devices.
  fileprivate func overruled(by system: Config) -> [Problem] {
    settings.settings(at: []).flatMap { path, literal in
      system.settings.deviceTables.compactMap { table in
        let own = ["device", table.name] + path.dropFirst(path.first == "input" ? 1 : 0)
        guard let winner = system.root[own], winner.literal != literal, settings[own] == nil else {
          return nil
        }
        return Problem(
          at: settings[path]?.keyPosition ?? .start,
          "the system's [device.\(table.name.prefix(60))] keeps its own value; set \(SettingKey(path: own)) too",
          isWarning: true
        )
      }
    }
  }

  private var excess: Problem? {
    let nodes = settings.descendants
    for node in nodes where max(node.key.utf8.count, node.value.text?.utf8.count ?? 0) > Self.textLimit {
      return Problem(at: node.position, "this text is over the limit of \(Self.textLimit) bytes; shorten it")
    }
    let items = nodes.flatMap { if case .list(let items) = $0.value { items } else { [ConfigNode]() } }
    if let item = items.map(\.position).sorted().dropFirst(Self.itemLimit).first {
      return Problem(at: item, "a personal file's lists may hold \(Self.itemLimit) items in all; use globs")
    }
    let devices = settings[["device"]]?.members ?? []
    if let device = devices.map(\.keyPosition).sorted().dropFirst(Self.deviceLimit).first {
      return Problem(
        at: device, "a personal file may have \(Self.deviceLimit) [device.NAME] tables; remove some")
    }
    guard settings.outline.reduce(0, { $0 + $1.utf8.count }) > Self.sizeLimit else { return nil }
    return Problem(
      at: nodes.map(\.position).max() ?? .start,
      "there are too many settings for a personal file; remove some")
  }
}

extension Config {
  /// Merges a personal file over the system's config, and throws if the file sets anything that only root may
  /// set. Every problem and warning has a position in the personal file.
  package init(_ personal: PersonalFile, over system: Config, keyCodes: [String: Int32]) throws(ConfigError) {
    let root = personal.settings.layered(over: system.root)
    do {
      try self.init(root, over: system, keyCodes: keyCodes) { settings in
        var policy = UserConfigPolicy(of: personal.settings, over: system)
        policy.restrict(&settings)
        return policy.refusals
      }
    } catch {
      throw ConfigError(
        error.problems.map {
          !$0.position.isInherited
            ? $0
            : Problem(
              at: .start, "with line \($0.position.line) of the system's file: \($0.message)",
              conflict: $0.conflict)
        })
    }
    let known = system.warnings.map(\.message)
    warnings.removeAll { $0.position.isInherited || known.contains($0.message) }
    warnings += personal.overruled(by: system)
  }
}
