import Config
import Text

extension SettingKey {
  /// A key as TOML spells it, such as `device."My pad".rotation`; nil if it is none.
  package init?(parsing text: String) {
    guard !text.unicodeScalars.contains(where: \.isControl),
      var node = try? ConfigFile.parse(Array("\(text) = 0".utf8))
    else { return nil }
    var path: [String] = []
    while case .table(let members) = node.value, let member = members.first {
      path.append(member.key)
      node = member
    }
    // Otherwise the text held a value of its own, and a comment hid ours.
    guard node.position == Position(line: 1, column: text.unicodeScalars.count + 4) else { return nil }
    self.init(path: path)
  }
}

extension ConfigNode {
  /// A value from the command line: TOML, or else text whose quotes the shell took.
  package init(typed word: String) throws(ConfigError) {
    // What opens as a list, a table or a quotation is meant as one, and must not pass as a text when it is broken.
    let isMeantAsTOML = word.first.map("[{\"'".contains) ?? false
    self.init(key: "", at: .start, .text(word), at: .start)
    guard isMeantAsTOML || !word.contains(where: { $0.isWhitespace || $0 == "#" }) else { return }
    do throws(ConfigError) {
      guard case .table(let members) = try ConfigFile.parse(Array("value = \(word)".utf8)).value,
        members.count == 1, members[0].isWritable
      else { throw ConfigError([Problem(at: .start, "no setting takes such a value")]) }
      value = members[0].value
    } catch { if isMeantAsTOML { throw error } }
  }

  /// Whether it can be written again with nothing left out.
  private var isWritable: Bool {
    switch value {
    case .flag, .number, .text: true
    case .list(let items): items.allSatisfy { $0.literal != nil && $0.isWritable }
    case .table(let members): !members.isEmpty && members.allSatisfy(\.isWritable)
    case .other: false
    }
  }
}
