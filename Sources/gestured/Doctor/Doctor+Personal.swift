import Config
import Linux
import Text
import Wire

extension Doctor {
  /// Checks the personal config of the user who runs `doctor`, and prints the service's statuses for the user
  /// of the active session. Returns the config that applies to the user who runs `doctor`.
  mutating func checkPersonal(_ source: PersonalSource, over system: Config?) -> Config? {
    let entries = status?.filter { [Status.personalTopic, Status.pauseTopic].contains($0.topic) } ?? []
    defer { for entry in entries { console.printLine("note: \(entry.text)") } }
    guard let system, Files.exists(source.path) else { return system }
    do {
      let (file, config) = try source.load(over: system)
      console.printLine("ok: personal settings: \(source.path)")
      for warning in config.warnings {
        console.printLine("note: personal settings: \(warning.text(in: source.path))")
      }
      // The service answers root from any session, but root's personal file applies only while root has the
      // active session. So it is no problem if the service lacks root's file.
      guard !file.changesNothing, Process.user != 0, status?.isEmpty == false,
        !entries.contains(where: { $0.topic == Status.personalTopic })
      else { return config }
      problem(
        "personal settings", "no agent has handed them to the service, so the system's hold",
        fix: "systemctl --user restart gestured-agent")
      return system
    } catch {
      for line in error.lines { problem("personal settings", line, fix: "edit \(source.path.shellQuoted)") }
      return system
    }
  }
}
