import Agent
import Gestures
import Glibc
import Linux
import Wire

/// Fakes the monitors, behind a ddcutil that prints what the real one does, and the sound server and keymap.
final class FakeHardware: HardwareAccess {
  struct Monitor {
    var connector: String?
    var level = 50
    var maximum = 100
    var heading = "Display 1"
    /// What `getvcp` prints in place of its level.
    var nonsense: String?
    var isHanging = false
    var isDeaf = false
    /// It rounds each level up to a multiple of this. ddcutil 2.2.0 then fails, as it verifies every write.
    var step = 1
  }

  final class Run: Child {
    let processID: Int32 = 42
    var onExit: ((String?) -> Void)?

    func kill() { finish(nil) }

    func finish(_ output: String?) {
      let onExit = onExit
      self.onExit = nil
      onExit?(output)
    }
  }

  final class Connection: SoundServer {
    unowned let hardware: FakeHardware
    let onEvent: (SoundServerEvent) -> Void

    init(_ hardware: FakeHardware, _ onEvent: @escaping (SoundServerEvent) -> Void) {
      (self.hardware, self.onEvent) = (hardware, onEvent)
    }

    func askDefaultOutput(done: @escaping (SoundOutput?) -> Void) {
      answer { [hardware] in done(hardware.outputs.first) }
    }

    func set(_ channels: [Int], of name: String, muted: Bool?, done: @escaping (Bool) -> Void) {
      answer { [hardware] in
        guard let index = hardware.outputs.firstIndex(where: { $0.name == name }) else { return done(false) }
        hardware.outputs[index].channels = channels
        if let muted { hardware.outputs[index].isMuted = muted }
        done(true)
      }
    }

    func answer(_ body: @escaping () -> Void) {
      if !hardware.isSoundFrozen { hardware.after(1) { [weak self] in if self != nil { body() } } }
    }
  }

  var monitors: [Int: Monitor] = [:]
  var ddcciBuses: Set<Int> = []
  var hasDdcutil = true
  /// The first is the default.
  var outputs = [SoundOutput(name: "speakers", channels: [30000, 15000], isMuted: false)]
  var hasSound = true
  var isSoundFrozen = false
  weak var scheduler: (any Scheduler)?
  private(set) var commands: [String] = []
  private(set) var writeTimes: [Instant] = []
  private(set) var connections = 0
  private(set) weak var connection: Connection?
  private(set) var plug: () -> Void = {}
  /// Nil until the agent follows the keymap.
  private(set) var sendKeymap: ((Keymap?, Int?) -> Void)?
  private(set) var sendCompositorState: (FocusedWindow?, [DisplayOutput]) -> Void = { _, _ in }
  private var timers: [any Timer] = []

  func watchMonitors(onChange: @escaping () -> Void) { plug = onChange }

  func ddcutil(_ arguments: [String], onExit: @escaping (String?) -> Void) throws(SystemError) -> any Child {
    guard hasDdcutil else { throw SystemError("run ddcutil", code: ENOENT) }
    commands.append(arguments.joined(separator: " "))
    if arguments.contains("setvcp"), let scheduler { writeTimes.append(scheduler.now) }
    let (run, bus) = (Run(), Int(arguments[1]) ?? -1)
    run.onExit = onExit
    if monitors[bus]?.isHanging != true {
      after(100) { [unowned self] in run.finish(output(of: arguments, bus)) }
    }
    return run
  }

  func connectToSound(onEvent: @escaping (SoundServerEvent) -> Void) -> any SoundServer {
    let connection = Connection(self, onEvent)
    connections += 1
    self.connection = connection
    connection.answer { [hasSound] in onEvent(hasSound ? .changed : .lost) }
    return connection
  }

  func followKeymap(onChange: @escaping (Keymap?, Int?) -> Void) -> AnyObject? {
    sendKeymap = onChange
    return self
  }

  func followCompositor(onChange: @escaping (FocusedWindow?, [DisplayOutput]) -> Void) {
    sendCompositorState = onChange
  }

  private func after(_ milliseconds: Int, _ body: @escaping () -> Void) {
    guard let scheduler, let timer = try? scheduler.timer(body) else { return }
    timer.due = scheduler.now + .milliseconds(milliseconds)
    timers = timers.filter { $0.due != nil } + [timer]
  }

  private func output(of arguments: [String], _ bus: Int) -> String? {
    if arguments[0] == "detect" {
      return monitors.sorted { $0.key < $1.key }.map { bus, monitor in
        "\(monitor.heading)\n   I2C bus:          /dev/i2c-\(bus)\n"
          + (monitor.connector.map { "   DRM connector:    \($0)\n" } ?? "")
          + "   Monitor:          ABC:Screen:1\n\n"
      }.joined()
    }
    guard let monitor = monitors[bus], monitor.heading.hasPrefix("Display") else { return nil }
    if arguments[2] == "getvcp" {
      return monitor.nonsense ?? "VCP 10 C \(monitor.level) \(monitor.maximum)\n"
    }
    guard !monitor.isDeaf else { return nil }
    let level = Int(arguments[4]) ?? 0
    monitors[bus]?.level = min((level + monitor.step - 1) / monitor.step * monitor.step, monitor.maximum)
    return monitors[bus]?.level == level ? "" : nil
  }
}
