extension ConfigNode {
  /// A document with nothing in it.
  package static let empty = ConfigNode(key: "", at: .start, .table([]), at: .start)

  /// The members of a table, or an empty list for any other value.
  package var members: [ConfigNode] { if case .table(let members) = value { members } else { [] } }

  /// The node that these keys lead to.
  package subscript(path: [String]) -> ConfigNode? {
    path.reduce(self) { node, key in node?.members.first { $0.key == key } }
  }

  /// Every node below this one.
  var descendants: [ConfigNode] {
    let children = if case .list(let items) = value { items } else { members }
    return children.flatMap { [$0] + $0.descendants }
  }

  /// Returns this table with other members, which are numbered so that they print in the given order.
  func with(_ members: [ConfigNode]) -> ConfigNode {
    let numbered = members.enumerated().map {
      ConfigNode(key: $1.key, at: Position(line: $0 + 1, column: 1), $1.value, at: .start)
    }
    return ConfigNode(key: key, at: keyPosition, .table(numbered), at: position)
  }

  func keeping(_ isKept: (ConfigNode) -> Bool) -> ConfigNode {
    ConfigNode(key: key, at: keyPosition, .table(members.filter(isKept)), at: position)
  }

  /// Returns this document without the values at `positions`.
  func removingValues(at positions: [Position]) -> ConfigNode {
    guard case .table = value, !positions.isEmpty else { return self }
    let kept = members.filter { $0.literal == nil || !positions.contains($0.position) }
    return ConfigNode(
      key: key, at: keyPosition, .table(kept.map { $0.removingValues(at: positions) }), at: position)
  }

  /// Returns this document merged over the system's document, key by key. A list is replaced as a whole.
  func layered(over system: ConfigNode) -> ConfigNode { merged(into: system.inherited) }

  private func merged(into base: ConfigNode) -> ConfigNode {
    guard case .table(let own) = value, case .table(var members) = base.value else { return self }
    // The system's direction and reach are dropped when the gesture's type changes, because each type has its own
    // words for directions, and its own measure of distance.
    if let type = self[["type"]]?.value.text?.lowercased(),
      type != base[["type"]]?.value.text?.lowercased() ?? "drag"
    {
      members.removeAll { ["direction", "distance", "when"].contains($0.key) }
    }
    for member in own {
      if let index = members.firstIndex(where: { $0.key == member.key }) {
        members[index] = member.merged(into: members[index])
      } else {
        members.append(member)
      }
    }
    // The merged table keeps its place in the order of the system's tables, but its problems are reported at
    // its position in the personal file.
    return ConfigNode(key: key, at: base.keyPosition, .table(members), at: keyPosition)
  }

  private var inherited: ConfigNode {
    var node = self
    node.keyPosition.isInherited = true
    node.position.isInherited = true
    switch value {
    case .list(let items): node.value = .list(items.map(\.inherited))
    case .table(let members): node.value = .table(members.map(\.inherited))
    case .flag, .number, .text, .other: break
    }
    return node
  }
}
