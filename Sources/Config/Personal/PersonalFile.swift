/// A user's `gestured.toml`, in its two halves. What the agent runs never reaches the service.
package struct PersonalFile: Equatable, Sendable {
  /// Bytes in the outline of the service's half: about 800 values.
  package static let sizeLimit = 32 << 10
  // The rest bound what the settings can cost the thread that forwards touches.
  /// Bytes in a key or a text. Ids and devices' names are far shorter.
  private static let textLimit = 128
  /// Items in all of its lists together.
  private static let itemLimit = 192
  private static let deviceLimit = 8

  /// The half for the service.
  package private(set) var settings = ConfigNode.empty
  private var agent = AgentConfig()
  private var hasIndicator = false

  /// What an empty or missing file means.
  package init() {}

  /// Checks all that can be checked without the system's file.
  package init(_ root: ConfigNode) throws(ConfigError) {
    let isAgents = { (node: ConfigNode) in AgentConfig.keys.contains(node.key) }
    agent = try AgentConfig(root.keeping(isAgents))
    hasIndicator = root[["indicator"]] != nil
    settings = root.keeping { !isAgents($0) }
    if let excess { throw ConfigError([excess]) }
  }

  /// Whether it leaves the service's settings as they are.
  package var changesNothing: Bool { settings.members.isEmpty }

  /// Its indicator and commands, over those of `agent.toml`.
  package func agent(over base: AgentConfig) -> AgentConfig {
    var config = base
    if hasIndicator { config.indicator = agent.indicator }
    config.commands.merge(agent.commands) { $1 }
    return config
  }

  /// A warning for each setting that one of the system's device tables sets too, and so decides for its devices.
  fileprivate func overruled(by system: Config) -> [Problem] {
    settings.settings(at: []).flatMap { path, literal in
      system.settings.deviceTables.compactMap { table in
        let own = ["device", table.name] + path.dropFirst(path.first == "input" ? 1 : 0)
        guard let winner = system.root[own], winner.literal != literal, settings[own] == nil else {
          return nil
        }
        return Problem(
          at: settings[path]?.keyPosition ?? .start,
          "warning: the system's [device.\(table.name.prefix(60))] keeps its own value; set \(SettingKey(path: own)) too"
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
  /// A personal file over the system's, if it asks for nothing that only root may. Every problem and warning is
  /// at a place in the personal file.
  package init(_ personal: PersonalFile, over system: Config, keyCodes: [String: UInt16]) throws(ConfigError)
  {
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
            ? $0 : Problem(at: .start, "with line \($0.position.line) of the system's file: \($0.message)")
        })
    }
    let known = system.warnings.map(\.message)
    warnings.removeAll { $0.position.isInherited || known.contains($0.message) }
    warnings += personal.overruled(by: system)
  }
}
