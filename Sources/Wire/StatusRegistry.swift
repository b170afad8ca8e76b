/// How each part of a program stands. Only a change is announced, so a fault costs one log line.
package struct StatusRegistry {
  /// Entries in the line for `systemctl status`.
  private static let summaryLimit = 4

  private var registry: [(key: String, status: Status)] = []
  /// What has not been told yet; nil if nothing has changed.
  private var news: [Status]?

  package init() {}

  package var entries: [Status] { registry.map(\.status) }

  /// One line: the worst news first, and then the devices.
  package var summary: String {
    entries.filter { $0.isProblem || $0.topic == "devices" }.sorted {
      $0.priority.rawValue < $1.priority.rawValue
    }
    .prefix(Self.summaryLimit).map(\.text).joined(separator: "; ")
  }

  package subscript(key: String) -> Status? {
    get { registry.first { $0.key == key }?.status }
    set {
      guard newValue != self[key] else { return }
      registry.removeAll { $0.key == key }
      news = news ?? []
      guard let newValue else { return }
      registry.append((key, newValue))
      announce(newValue)
    }
  }

  /// Tells of something that happened and does not last.
  package mutating func announce(_ status: Status) { news = (news ?? []) + [status] }

  /// The announcements since the last call; none if entries only went, and nil if nothing changed.
  package mutating func takeAnnouncements() -> [Status]? {
    defer { news = nil }
    return news
  }
}
