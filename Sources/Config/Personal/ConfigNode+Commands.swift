extension ConfigNode {
  /// Returns this personal file with each gesture's own command moved to a `[command.NAME]` table, which stays
  /// with the agent. A gesture that has a command and names no action gets `action = "command"`.
  func movingCommandsOutOfGestures() throws(ConfigError) -> ConfigNode {
    var file = self
    for gesture in self[["gesture"]]?.members ?? [] {
      guard let run = gesture[[AgentConfig.commandKey]] else { continue }
      guard self[["command", gesture.key]] == nil else {
        let message =
          "this gesture also has a [command.\(gesture.key.prefix(60))] table; remove one of the two"
        throw ConfigError([Problem(at: run.keyPosition, message)])
      }
      var binding = gesture.keeping { $0.key != run.key }
      if binding[["action"]] == nil {
        let name = Action.Name.command.word
        binding.put(ConfigNode(key: "action", at: run.keyPosition, .text(name), at: run.position), in: [])
      }
      file.put(binding, in: ["gesture"])
      file.put(gesture.keeping { $0.key == run.key }, in: ["command"])
    }
    return file
  }

  /// Adds `node` to the table at `path`, in place of any member with its key. Missing tables are made, and a
  /// value that is no table is left as it is.
  mutating func put(_ node: ConfigNode, in path: [String]) {
    guard case .table(var members) = value else { return }
    var member = node
    if let name = path.first {
      member = self[[name]] ?? ConfigNode(key: name, at: node.keyPosition, .table([]), at: node.position)
      member.put(node, in: Array(path.dropFirst()))
    }
    let index = members.firstIndex { $0.key == member.key }
    if let index { members[index] = member } else { members.append(member) }
    value = .table(members)
  }
}
