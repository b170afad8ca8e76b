/// Holds the current status of each part of a program. A status is announced only when it changes, so a
/// lasting fault is logged once.
package struct StatusRegistry {
  /// The maximum number of statuses in the line that `systemctl status` shows.
  private static let summaryLimit = 4

  private var registry: [(key: String, status: Status)] = []
  /// The statuses that have not been announced yet, or nil if nothing has changed.
  private var announcements: [Status]?

  package init() {}

  package var entries: [Status] { registry.map(\.status) }

  /// A one-line summary, which lists the problems, most severe first, and then the devices.
  package var summary: String {
    entries.filter { $0.isProblem || $0.topic == .devices }.sorted {
      $0.priority.rawValue < $1.priority.rawValue
    }
    .prefix(Self.summaryLimit).map(\.text).joined(separator: "; ")
  }

  package subscript(key: String) -> Status? {
    get { registry.first { $0.key == key }?.status }
    set {
      guard newValue != self[key] else { return }
      registry.removeAll { $0.key == key }
      announcements = announcements ?? []
      guard let newValue else { return }
      registry.append((key, newValue))
      announce(newValue)
    }
  }

  /// Announces a one-off event, without storing it as a current status.
  package mutating func announce(_ status: Status) { announcements = (announcements ?? []) + [status] }

  /// Returns and clears the pending announcements. The list is empty if statuses were only removed, and nil
  /// if nothing changed.
  package mutating func takeAnnouncements() -> [Status]? {
    defer { announcements = nil }
    return announcements
  }
}
