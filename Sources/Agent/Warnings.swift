import Wire

/// Logs each warning once, until its cause has passed.
final class Warnings {
  private var registry = StatusRegistry()
  private let log: (String) -> Void

  init(log: @escaping (String) -> Void) { self.log = log }

  /// Nil says that the cause has passed.
  func set(_ key: String, _ text: String?) {
    registry[key] = text.map { Status(topic: "agent", $0, .warning) }
    for status in registry.takeAnnouncements() ?? [] { log(status.text) }
  }
}
