import Config
import Wire

extension Doctor {
  /// Reports that the service cannot tell whether the screen is locked. That is a problem only if it blocks a
  /// gesture's action. Otherwise the only effect is that bug reports contain no touches.
  mutating func checkLock(_ settings: Settings) {
    guard let entry = status?.first(where: { $0.topic == Status.lockTopic }) else { return }
    let fix =
      "systemctl --user restart gestured-agent; if that does not help, allow them although the screen may be "
      + "locked, with assume_unlocked = \"session\" under [input] in /etc/gestured/gestured.toml"
    if settings.actions.contains(where: { [.keys, .command, .volume].contains($0.name) }) {
      problem(Status.lockTopic, entry.text, fix: fix)
    } else {
      console.printLine(
        "note: \(Status.lockTopic): \(entry.text); assume_unlocked under [input] would allow them")
    }
  }
}
