/// The named actions, such as `overview`, that work on the desktop of an agent.
package struct OfferedActions: Equatable, Sendable {
  private static let shortcutPrefix = "keys:"

  /// The actions that the agent performs through an interface of the desktop.
  package var performed: Set<String>
  /// The actions for which the service must press the usual shortcut.
  package var shortcuts: Set<String>

  package init(performed: Set<String> = [], shortcuts: Set<String> = []) {
    self.performed = performed
    self.shortcuts = shortcuts
  }

  package init(words: [String]) {
    performed = Set(words.filter { !$0.hasPrefix(Self.shortcutPrefix) })
    shortcuts = Set(Set(words).subtracting(performed).map { String($0.dropFirst(Self.shortcutPrefix.count)) })
  }

  /// One word for each action, as the socket carries them.
  var words: [String] { performed.sorted() + shortcuts.sorted().map { Self.shortcutPrefix + $0 } }
}
