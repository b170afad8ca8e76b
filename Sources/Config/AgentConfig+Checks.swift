extension AgentConfig {
  /// Returns whether a file is meant for the agent and not for the service. The file's keys decide, or else
  /// its name.
  package static func isMeant(by root: ConfigNode, named name: String) -> Bool {
    let file = TableReader(root)
    return !["input", "backlight", "keyboard_backlight", "gesture", "device", "pause", "volume"].contains(
      where: file.has)
      && (file.has("indicator") || file.has("command") || name == "agent.toml")
  }

  /// Returns warnings for the commands that no gesture runs, and for the gestures that have no command to
  /// run.
  package func warnings(beside settings: Settings) -> [String] {
    let bindings = settings.profiles.flatMap(\.bindings)
    let bound = Set(bindings.filter { $0.isEnabled && $0.action.name == .command }.map(\.name))
    return Set(commands.keys).subtracting(bound).sorted().map {
      "the command for \($0) has no effect until gestured.toml has a [gesture.\($0)] with action = \"command\""
    }
      + bound.subtracting(commands.keys).sorted().map {
        "the gesture \($0) does nothing for this user until their own gestured.toml has run = \"PROGRAM\" under [gesture.\($0)]"
      }
  }
}
