import Text

extension ConfigNode {
  /// The document as TOML text, without its comments. Every text that a user may have chosen is in double
  /// quotes, and no other double quote is written.
  package var toml: String { lines(at: []).map { $0 + "\n" }.joined() }

  /// The tables whose members' names are a user's choice.
  private static let groups = ["gesture", "device"]

  /// The members of a table, in the file's order; nil for any other value.
  private var orderedMembers: [ConfigNode]? {
    if case .table(let members) = value { members.sorted { $0.keyPosition < $1.keyPosition } } else { nil }
  }

  /// Returns the key path and TOML literal of this value, or of each value in this table.
  package func settings(at path: [String]) -> [(path: [String], literal: String)] {
    orderedMembers?.flatMap { $0.settings(at: path + [$0.key]) } ?? literal.map { [(path, $0)] } ?? []
  }

  /// The node as JSON. Only values that JSON also has are supported, and TOML writes those in the same way.
  package var json: String {
    guard let members = orderedMembers else { return literal ?? "null" }
    return "{" + members.map { "\(Self.quote($0.key)): \($0.json)" }.joined(separator: ", ") + "}"
  }

  private func lines(at path: [String]) -> [String] {
    guard let ordered = orderedMembers else { return [] }
    let settings = ordered.compactMap { member in member.literal.map { "\(member.key) = \($0)" } }
    let isGroup = Self.groups.contains(path.last ?? "")
    let header = path.isEmpty || isGroup ? [] : ["[\(path.joined(separator: "."))]"]
    return header + settings
      + ordered.flatMap { $0.lines(at: path + [isGroup ? Self.quote($0.key) : $0.key]) }
  }

  /// The value as TOML; nil for a table or a date.
  package var literal: String? {
    switch value {
    case .flag(let flag): "\(flag)"
    case .number(let number): number.plain
    case .text(let text): Self.quote(text)
    case .list(let items): "[\(items.compactMap(\.literal).joined(separator: ", "))]"
    case .table, .other: nil
    }
  }

  package static func quote(_ text: String) -> String {
    let escaped = text.unicodeScalars.map { scalar in
      guard scalar.isControl || scalar == "\"" || scalar == "\\" else { return String(scalar) }
      return "\\u" + ("000" + String(scalar.value, radix: 16)).suffix(4)
    }
    return "\"\(escaped.joined())\""
  }
}
