import Engine
import Glibc
import LinuxIO

func doctor(_ arguments: Arguments) throws {
  var doctor = Doctor(status: try ServiceClient.ask(.status))
  doctor.checkService()
  let settings = doctor.checkConfig(ConfigSource(arguments))
  doctor.checkUinput()
  doctor.checkDevices(settings)
  doctor.checkLights(settings, in: arguments.sysfs)
  doctor.checkRivals()
  guard doctor.problems == 0 else {
    throw Failure(
      .unavailable,
      "\(doctor.problems) problem\(doctor.problems == 1 ? "" : "s") found; each has its fix above")
  }
}

private struct Doctor {
  /// Programs that read gestures too, by the name that the kernel cuts to 15 bytes.
  private static let peers = ["touchegg", "fusuma", "libinput-gestur", "lisgd", "linux-3-finger-"]

  /// What the service says of itself; nil if it is not running.
  let status: [Message]?
  private(set) var problems = 0
  private let narrator = Narrator()
  private let devices = Udev().eventNodes.filter { $0.kind != nil && Clone.original(of: $0) == nil }
  /// With the service installed, its user's rights are the ones that count.
  private let isInstalled = getpwnam("gestured") != nil

  init(status: [Message]?) { self.status = status }

  private var grant: String {
    let prefix = Files.resolve("/proc/self/exe")?.parentPath.parentPath ?? "/usr"
    let script =
      [prefix, "/usr/local"].map { $0 + "/lib/gestured/permissions" }.first(where: Files.exists)
      ?? "/usr/lib/gestured/permissions"
    return isInstalled
      ? "sudo \(script.shellQuoted) grant && sudo systemctl restart gestured" : "sudo gestured"
  }

  private var who: String { isInstalled ? "the service's user" : "this user" }

  private func canWrite(_ path: String) -> Bool {
    isInstalled ? Files.isWritable(path, byGroups: ["gestured", "video"]) : Files.isWritable(path)
  }

  private mutating func problem(_ topic: String, _ text: String, fix: String) {
    problems += 1
    narrator.say("problem: \(topic): \(text)")
    narrator.say("  fix: \(fix)")
  }

  mutating func checkService() {
    guard let status else {
      let start = "sudo systemctl reset-failed gestured; sudo systemctl enable --now gestured"
      return problem(
        "service", isInstalled ? "it is not running; journalctl -u gestured says why" : "it is not installed",
        fix: isInstalled ? start : "sudo scripts/install")
    }
    narrator.say("ok: service: running")
    if status.isEmpty { narrator.say("note: service: \(ServiceClient.refusal)") }
    for entry in status
    where entry.event == "status" && entry["topic"] != "config" && entry["topic"] != "rivals" {
      if entry["problem"] == "true", entry["topic"] != "hardware" {
        problem(entry["topic"], entry["text"], fix: "sudo systemctl restart gestured")
      } else {
        narrator.say("note: service: \(entry["text"])")
      }
    }
  }

  mutating func checkConfig(_ source: ConfigSource) -> Settings {
    let config: Config
    do { config = try source.load() } catch {
      for line in error.lines { problem("config", line, fix: "sudoedit \(source.path.shellQuoted)") }
      return Settings()
    }
    narrator.say(
      "ok: config: " + (Files.exists(source.path) ? source.path : "no file, so the defaults apply"))
    for warning in config.warnings { narrator.say("note: config: \(warning.text(in: source.path))") }
    if config.settings.defaults.bindings.contains(where: {
      $0.isEnabled && $0.fingers == 3 && $0.shape == .drag(.vertical)
    }) {
      narrator.say(
        "note: config: the desktop's own vertical three-finger swipe (GNOME's overview, for one) is taken; to keep it, set fingers = 4"
      )
    }
    return config.settings
  }

  mutating func checkUinput() {
    guard Files.exists(VirtualDevice.path), Files.exists("/sys/class/misc/uinput") else {
      return problem(
        "uinput", "the module is not loaded, so nothing can be hidden from the desktop",
        fix: "sudo modprobe uinput && sudo systemctl restart gestured")
    }
    guard canWrite(VirtualDevice.path) else {
      return problem("uinput", "\(who) may not open \(VirtualDevice.path)", fix: grant)
    }
    narrator.say("ok: uinput: \(VirtualDevice.path)")
  }

  mutating func checkDevices(_ settings: Settings) {
    if devices.isEmpty {
      problem(
        "devices", "no touchpad or touchscreen found",
        fix: "sudo libinput list-devices  # shows whether the kernel has a driver for one")
    }
    for device in devices {
      if settings.ignores(device.name) {
        narrator.say("note: devices: \(device.label): the config ignores it")
      } else if canWrite(device.node) {
        narrator.say("ok: devices: \(device.label): \(device.kind?.rawValue ?? "")")
      } else if device.has("ID_INPUT_KEYBOARD") {
        narrator.say("note: devices: \(device.label): it is also a keyboard, which the service never reads")
      } else {
        problem("permissions", "\(who) may not open \(device.node), \(device.name)", fix: grant)
      }
    }
  }

  mutating func checkLights(_ settings: Settings, in sysfs: Sysfs) {
    let lights = sysfs.lights { [self] in canWrite($0) }
    var seen: [LightSettings] = []
    for light in settings.actions.compactMap(\.light) where !seen.contains(light) {
      seen.append(light)
      let choice = LightChoice(light, among: lights)
      if choice.light != nil {
        narrator.say("ok: backlight: \(choice.summary)")
      } else if choice.best?.isPanelOff == true || choice.best != nil && light.kind == .keyboard {
        narrator.say(
          "note: backlight: \(choice.summary)"
            + (light.kind == .keyboard ? "; the service goes through UPower instead" : ""))
      } else {
        let edit =
          "sudoedit \(ConfigFile.systemPath)  # set device = \"auto\", or one of the names listed here"
        problem(
          "backlight", choice.summary,
          fix: choice.best != nil
            ? grant
            : choice.rejections.isEmpty ? "sudo modprobe video  # or boot with acpi_backlight=native" : edit)
      }
      for line in choice.rejections { narrator.say("note: backlight: " + line) }
    }
  }

  mutating func checkRivals() {
    let processes = Process.others()
    let held = devices.filter(isHeld)
    for device in held {
      let holders = processes.filter { $0.files.contains(device.node) && $0.name != "gestured" }.map {
        "\($0.name) (\($0.id))"
      }
      let suspects = holders.isEmpty ? "" : "; it is open in \(holders.joined(separator: ", "))"
      problem(
        "rivals", "another program holds \(device.label)" + suspects,
        fix: "sudo fuser -v \(device.node)  # stop the program that grabs it")
    }
    let peers = processes.filter { Self.peers.contains($0.name) }
    for peer in peers {
      narrator.say(
        "note: rivals: \(peer.name) (\(peer.id)) reads gestures too, and will not see those that gestured takes"
      )
    }
    if held.isEmpty { narrator.say("ok: rivals: no other program is known to hold a touch device") }
  }

  /// The only test for a grab is to try one, which is harmless only while nothing touches the device.
  private func isHeld(_ device: UdevRecord) -> Bool {
    if let status { return status.contains { $0["topic"] == "rivals" && $0["text"].hasPrefix(device.label) } }
    guard let node = try? EventNode(path: device.node), !node.description.hasKeyboardKeys,
      (try? node.snapshot().isIdle) == true
    else { return false }
    do { try node.grab() } catch { return error.code == EBUSY }
    node.ungrab()
    return false
  }
}
