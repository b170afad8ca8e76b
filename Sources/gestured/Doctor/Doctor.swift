import Client
import Config
import Formats
import Glibc
import Linux
import Text
import Wire

/// The checks of `gestured doctor`, which examine the machine and collect findings with their fixes.
struct Doctor {
  static let restartAgent = "systemctl --user restart gestured-agent"
  static let lastGoodSettings =
    "your last good settings stay in force until the mistake in your file is mended"

  var findings: [Finding] = []
  /// The statuses that the service reported. The list is empty if the service did not answer.
  private(set) var statuses: [Status] = []
  private(set) var isServiceRunning = true
  let nodes = Udev().eventNodes
  let processes = Process.others()
  /// Whether the service's user account exists. If so, permissions are checked for that account and not for
  /// the caller.
  private let isInstalled = getpwnam("gestured") != nil

  /// Runs every check.
  init(_ arguments: Arguments) {
    checkService()
    let system = checkConfig(ConfigSource(arguments))
    let settings = (system.map { checkPersonal(ConfigSource(personal: arguments), over: $0) } ?? Config())
      .settings
    checkUinput()
    checkDevices(settings)
    checkLights(settings, arguments)
    checkOtherPrograms()
    checkDesktop(settings)
    let hasPersonalMistake = findings.contains { $0.topic == .personal && $0.level == .problem }
    // The checks above have dealt with the statuses of the config, the devices and the choice of lights.
    for status in statuses where status.device == nil && status.light == nil {
      switch status.topic {
      case .config, .devices: break
      // The agent does not send a file that has a mistake, so the service knows only of an earlier one.
      case .personal where hasPersonalMistake && status.isWorking:
        add(.note, .personal, Self.lastGoodSettings)
      default: add(status, fix: fix(for: status, settings))
      }
    }
  }

  var permissionFix: String {
    let prefix = Files.resolve("/proc/self/exe")?.parentPath.parentPath ?? "/usr"
    let script =
      [prefix, "/usr/local"].map { $0 + "/lib/gestured/permissions" }.first(where: Files.exists)
      ?? "/usr/lib/gestured/permissions"
    return isInstalled
      ? "sudo \(script.shellQuoted) grant && sudo systemctl restart gestured" : "sudo gestured"
  }

  var checkedUser: String { isInstalled ? "the service" : "this user" }

  func canWrite(_ path: String) -> Bool {
    isInstalled ? Files.isWritable(path, byGroups: ["gestured", "video"]) : Files.isWritable(path)
  }

  mutating func add(
    _ level: Finding.Level, _ topic: Status.Topic, _ text: String, fix: String? = nil, device: String? = nil
  ) {
    findings.append(Finding(level: level, topic: topic, text: text, fix: fix, device: device))
  }

  /// Adds a status in the service's own words. The status counts as a problem if it has a fix.
  mutating func add(_ status: Status, fix: String?) {
    let level: Finding.Level = fix != nil ? .problem : status.isWorking ? .ok : .note
    let hint = status.topic == .lock && fix == nil ? "; assume_unlocked under [input] would allow them" : ""
    add(level, status.topic, status.text + hint, fix: fix, device: status.device)
  }

  /// Returns the remedy for a status, or nil if the status needs none or the hardware allows none.
  func fix(for status: Status, _ settings: Settings) -> String? {
    switch status.topic {
    case .layout: Self.restartAgent + "  # or name the key's position in the config, as in KEY_Q"
    case .keys where settings.personalKeys == .ask && !AllowedUsers.read().contains(Process.user):
      "gestured allow-keys"
    // An unknown lock matters only if it blocks an action. Otherwise bug reports merely contain no touches.
    case .lock where settings.actions.contains { $0.light == nil }:
      Self.restartAgent
        + "  # or, to act although the screen may be locked, set assume_unlocked = \"session\" "
        + "under [input] in /etc/gestured/gestured.toml"
    case _ where !status.isProblem, .hardware: nil
    case .monitors: "ddcutil detect  # after switching DDC/CI on in the monitor's menu"
    case .desktop: Self.restartAgent
    default: "sudo systemctl restart gestured"
    }
  }

  private mutating func checkService() {
    let answer: [Event]?
    do { answer = try ServiceClient.ask(SubscribeRequest([.status])) } catch {
      return add(.problem, .service, "\(error)", fix: "sudo systemctl restart gestured")
    }
    guard let answer else {
      isServiceRunning = false
      guard isInstalled else {
        return add(.problem, .service, "the service is not installed", fix: "sudo scripts/install")
      }
      return add(
        .problem, .service, "the service is turned off or has failed; journalctl -u gestured shows which",
        fix: "sudo systemctl reset-failed gestured; sudo systemctl enable --now gestured")
    }
    statuses = answer.statuses
    add(.ok, .service, "the service is running")
    if answer.isEmpty { add(.note, .service, ServiceClient.refusal) }
  }

  private mutating func checkConfig(_ source: ConfigSource) -> Config? {
    let config: Config
    do { config = try source.load() } catch {
      for line in error.lines { add(.problem, .config, line, fix: "sudoedit \(source.path.shellQuoted)") }
      return nil
    }
    add(.ok, .config, source.summary)
    for warning in config.warnings { add(.note, .config, warning.text(in: source.path)) }
    return config
  }

  /// Checks the personal file of the user who runs `doctor`, and returns the config that applies to them.
  private mutating func checkPersonal(_ source: ConfigSource, over system: Config) -> Config {
    do {
      let (file, config) = try source.load(over: system)
      do { _ = try ConfigSource.agent.loadAgentFile() } catch { addErrors(of: error) }
      if Files.exists(source.path) { add(.ok, .personal, source.summary) }
      for warning in config.warnings { add(.note, .personal, warning.text(in: source.path)) }
      // The service answers root from any session, but root's personal file applies only while root has the
      // active session. So it is no problem if the service lacks root's file.
      guard !file.changesNothing, Process.user != 0, !statuses.isEmpty,
        !statuses.contains(where: { $0.topic == .personal })
      else { return config }
      add(
        .problem, .personal,
        "your personal settings have no effect, because no agent has sent them to the service",
        fix: Self.restartAgent)
    } catch { addErrors(of: error) }
    return system
  }

  private mutating func addErrors(of userFile: Failure) {
    for line in userFile.lines {
      add(.problem, .personal, line, fix: "edit that line, and run gestured check")
    }
  }
}
