import Config
import Text

extension SettingKey {
  /// Parses a key as TOML spells it, such as `device."My pad".rotation`. Fails if the text is not a key.
  package init?(parsing text: String) {
    guard !text.unicodeScalars.contains(where: \.isControl),
      var node = try? ConfigFile.parse(Array("\(text) = 0".utf8))
    else { return nil }
    var path: [String] = []
    while case .table(let members) = node.value, let member = members.first {
      path.append(member.key)
      node = member
    }
    // The value must be the 0 that was appended. Otherwise the text held a value of its own, followed by a
    // comment that hid the 0.
    guard node.position == Position(line: 1, column: text.unicodeScalars.count + 4) else { return nil }
    self.init(path: path)
  }
}

extension ConfigNode {
  /// Parses a value from the command line. A word that is not valid TOML is taken as a string whose quotes
  /// the shell removed.
  package init(typed word: String) throws(ConfigError) {
    // A word that starts like an array, a table or a quoted string is meant as TOML, so a mistake in it must
    // be an error.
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

  /// Whether the value can be written back as TOML with nothing left out.
  private var isWritable: Bool {
    switch value {
    case .flag, .number, .text: true
    case .list(let items): items.allSatisfy { $0.literal != nil && $0.isWritable }
    case .table(let members): !members.isEmpty && members.allSatisfy(\.isWritable)
    case .other: false
    }
  }
}
