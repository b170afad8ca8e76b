import Client
import Config
import Glibc
import Linux
import Text
import Wire

/// The checks of `gestured doctor`, which examine the machine and print each finding with its fix.
struct Doctor {
  /// The service's answer to a status request. The answer is nil if the service is not running, and empty if
  /// the service does not serve this user.
  private let answer: [Event]?
  private(set) var problems = 0
  let console = ConsoleReporter()
  let devices = Udev().eventNodes.filter(\.isTouchHardware)
  let processes = Process.others()
  /// Whether the service's user account exists. If so, permissions are checked for that account and not for
  /// the caller.
  private let isInstalled = getpwnam("gestured") != nil

  init(answer: [Event]?) { self.answer = answer }

  /// The statuses that the service reported, or nil if the service is not running.
  var status: [Status]? { answer?.compactMap { if case .status(let status) = $0 { status } else { nil } } }

  var permissionFix: String {
    let prefix = Files.resolve("/proc/self/exe")?.parentPath.parentPath ?? "/usr"
    let script =
      [prefix, "/usr/local"].map { $0 + "/lib/gestured/permissions" }.first(where: Files.exists)
      ?? "/usr/lib/gestured/permissions"
    return isInstalled
      ? "sudo \(script.shellQuoted) grant && sudo systemctl restart gestured" : "sudo gestured"
  }

  var checkedUser: String { isInstalled ? "the service's user" : "this user" }

  func canWrite(_ path: String) -> Bool {
    isInstalled ? Files.isWritable(path, byGroups: ["gestured", "video"]) : Files.isWritable(path)
  }

  mutating func problem(_ topic: String, _ text: String, fix: String) {
    problems += 1
    console.printLine("problem: \(topic): \(text)")
    console.printLine("  fix: \(fix)")
  }

  mutating func checkService() {
    guard let status else {
      let start = "sudo systemctl reset-failed gestured; sudo systemctl enable --now gestured"
      return problem(
        "service", isInstalled ? "it is not running; journalctl -u gestured says why" : "it is not installed",
        fix: isInstalled ? start : "sudo scripts/install")
    }
    console.printLine("ok: service: running")
    if answer == [] { console.printLine("note: service: \(ServiceClient.refusal)") }
    let reportedByOtherChecks = [
      "config", "rivals", "desktop", Status.lockTopic, Status.personalTopic, Status.pauseTopic,
    ]
    for entry in status where !reportedByOtherChecks.contains(entry.topic) {
      if entry.topic == Status.layoutTopic {
        problem(
          entry.topic, entry.text,
          fix:
            "systemctl --user restart gestured-agent  # or name the key's position in the config, as in KEY_Q"
        )
      } else if entry.isProblem, entry.topic != "hardware" {
        let monitors = "ddcutil detect  # after switching DDC/CI on in the monitor's menu"
        problem(
          entry.topic, entry.text,
          fix: entry.topic == "monitors" ? monitors : "sudo systemctl restart gestured")
      } else {
        console.printLine("note: service: \(entry.text)")
      }
    }
  }

  mutating func checkConfig(_ source: ConfigSource) -> Config? {
    let config: Config
    do { config = try source.load() } catch {
      for line in error.lines { problem("config", line, fix: "sudoedit \(source.path.shellQuoted)") }
      return nil
    }
    console.printLine(
      "ok: config: " + (Files.exists(source.path) ? source.path : "no file, so the defaults apply"))
    for warning in config.warnings { console.printLine("note: config: \(warning.text(in: source.path))") }
    return config
  }
}
