import Text

/// The dotted key path of a setting or a table, such as `gesture.brightness.travel`.
package struct SettingKey: Equatable, CustomStringConvertible, Sendable {
  package let path: [String]

  package init(path: [String]) { self.path = path }

  /// The path in TOML syntax, with quotes around the parts that need them.
  package var description: String {
    path.map { $0.isWord(allowing: "-_") ? $0 : ConfigNode.quote($0) }.joined(separator: ".")
  }
}
