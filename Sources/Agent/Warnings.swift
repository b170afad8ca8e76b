import Wire

/// Logs each of the agent's warnings once, and again only if the warning has changed or been cleared.
final class Warnings {
  private var registry = StatusRegistry()
  private let log: (String) -> Void

  init(log: @escaping (String) -> Void) { self.log = log }

  /// Sets the warning for `key`. A nil text clears the warning, because its cause has passed.
  func set(_ key: String, _ text: String?) {
    registry[key] = text.map { Status(topic: .agent, $0, .warning) }
    for status in registry.takeAnnouncements() ?? [] { log(status.text) }
  }
}
