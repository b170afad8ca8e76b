import Engine
import LinuxIO

/// How each part of the daemon stands. Only a change is announced, so a fault costs one log line.
final class StatusBoard {
  struct Entry: Equatable {
    /// What the entry is about, as `doctor` names it.
    var topic: String
    var text: String
    var priority = Log.Priority.info

    func write(to output: inout [UInt8]) {
      JSONObject.write("status", to: &output) {
        $0.add("topic", topic)
        $0.add("text", text)
        $0.add("problem", priority != .info)
      }
    }
  }

  var listeners: [(Entry) -> Void] = []
  /// Called after every change, announced or not.
  var onChange: () -> Void = {}
  private var board: [(key: String, entry: Entry)] = []

  var entries: [Entry] { board.map(\.entry) }

  subscript(key: String) -> Entry? {
    get { board.first { $0.key == key }?.entry }
    set {
      guard newValue != self[key] else { return }
      board.removeAll { $0.key == key }
      if let newValue {
        board.append((key, newValue))
        announce(newValue)
      }
      onChange()
    }
  }

  /// Tells of something that happened and does not last.
  func announce(_ entry: Entry) { for listener in listeners { listener(entry) } }

  /// One line for `systemctl status`: the worst news first, and then the devices.
  var summary: String {
    let shown = entries.filter { $0.priority != .info || $0.topic == "devices" }.sorted {
      $0.priority.rawValue < $1.priority.rawValue
    }
    return shown.prefix(4).map(\.text).joined(separator: "; ")
  }
}
