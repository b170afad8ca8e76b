import Text

/// The place of a setting or a table, as in `gesture.brightness.travel`.
package struct SettingKey: Equatable, CustomStringConvertible, Sendable {
  package let path: [String]

  package init(path: [String]) { self.path = path }

  /// As TOML spells it.
  package var description: String {
    path.map { $0.isWord(allowing: "-_") ? $0 : ConfigNode.quote($0) }.joined(separator: ".")
  }
}
