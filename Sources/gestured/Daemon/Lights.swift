import Engine
import LinuxIO
import Synchronization

/// The machine's lights: which there are, and the way to each one's level.
final class Lights {
  /// The service may not write keyboard lights, whose files other packages fight over; UPower may.
  private static let upower = Bus.Endpoint(
    "org.freedesktop.UPower", "/org/freedesktop/UPower/KbdBacklight", "org.freedesktop.UPower.KbdBacklight")

  private(set) var all: [Light] = []
  var onChange: () -> Void = {}
  private let sysfs: Sysfs
  private let bus: Bus?
  private let board: StatusBoard
  /// Where a failed write is told, from the writer's thread.
  private let log: Log?
  private let isRehearsal: Bool
  private var power: [PanelPower] = []
  private var writers: [String: LightWriter] = [:]
  private var isThroughUPower: Set<String> = []
  /// The levels that a rehearsal would have set.
  private var pretended: [String: Int] = [:]

  init(_ sysfs: Sysfs, bus: Bus?, board: StatusBoard, log: Log?, isRehearsal: Bool) {
    (self.sysfs, self.bus, self.board, self.log, self.isRehearsal) = (sysfs, bus, board, log, isRehearsal)
    bus?.follow(Self.upower.service) { [weak self] in self?.scan() }
  }

  func scan() {
    all = sysfs.lights { [isRehearsal] in isRehearsal || Files.isWritable($0) }
    isThroughUPower = []
    for index in all.indices where all[index].kind == .keyboard && all[index].fault != nil {
      guard bus?.owned.contains(Self.upower.service) == true else { break }
      all[index].fault = nil
      isThroughUPower.insert(all[index].name)
    }
    power = all.filter { $0.kind == .backlight }.map { PanelPower(of: $0, in: sysfs) }
    writers = writers.filter { name, _ in all.contains { $0.name == name } }
    onChange()
  }

  /// Scans again if a panel has gone on or off. Backlights come first in `all`, in the order of `power`.
  func checkPower() { if !power.indices.allSatisfy({ power[$0].isOff == all[$0].isPanelOff }) { scan() } }

  func level(of light: Light) -> Int? {
    pretended[light.name] ?? writers[light.name]?.pending ?? sysfs.level(of: light)
  }

  func set(_ level: Int, of light: Light) {
    if isRehearsal {
      pretended[light.name] = level
    } else if isThroughUPower.contains(light.name) {
      bus?.call(Self.upower, "SetBrightness", [.int(level)])
    } else {
      (writers[light.name] ?? startWriter(for: light))?.set(level)
    }
  }

  /// Lets the last levels land before the process ends.
  func finish() { for writer in writers.values { writer.finish(within: 1) } }

  private func startWriter(for light: Light) -> LightWriter? {
    let lastFailure = Mutex<SystemError?>(nil)
    do {
      writers[light.name] = try LightWriter { [sysfs, log] level in
        var failure: SystemError?
        do throws(SystemError) { try sysfs.write(level, to: light) } catch { failure = error }
        lastFailure.withLock {
          if let failure, $0 == nil { log?.write("\(failure); run gestured doctor", .warning) }
          $0 = failure
        }
      }
    } catch {
      board["writer"] = .init(
        topic: "backlight", text: "\(error); is the machine short of memory?", priority: .error)
    }
    return writers[light.name]
  }
}
