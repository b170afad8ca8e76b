import Gestures
import Lights

/// Turns the actions' requests into output commands for the host, and the commands' results into reports.
struct OutputCommandQueue {
  private(set) var lights = LightControllers()
  /// The time at which `next` will have another command, after it has returned nil.
  private(set) var deadline: Instant?
  private let reports: Subject<Report>
  private(set) var keys = KeyQueue()
  /// Whether `next` needs to search for a command. The flag is cleared when nothing is due or pending, and is
  /// set by the next request or result.
  private var hasWork = false

  init(reportingTo reports: Subject<Report>) { self.reports = reports }

  mutating func changeKeys(_ change: (inout KeyQueue) -> Void) {
    hasWork = true
    change(&keys)
  }

  mutating func changeLights(_ change: (inout LightControllers) -> Void) {
    hasWork = true
    change(&lights)
  }

  mutating func next(at time: Instant) -> OutputCommand? {
    guard hasWork else { return nil }
    if let press = keys.next(at: time) { return .pressKeys(press) }
    var deadline = keys.deadline
    while let (light, step) = lights.nextStep(at: time, deadline: &deadline) {
      switch step {
      case .read: return .readLevel(light)
      case .write(let level): return .writeLevel(light, level)
      case .announceTarget(let level): reportLevel(level, of: light)
      case .settle(let level, let isRising): reportLevel(level, of: light, isFinal: true, isRising: isRising)
      }
    }
    self.deadline = deadline
    hasWork = deadline != nil
    return nil
  }

  mutating func complete(_ result: OutputCommand.Result) {
    hasWork = true
    switch result {
    case .read(let light, let level):
      guard let gesture = lights.didRead(level, of: light), level == nil else { return }
      reports.send(.unhandled(name: gesture, reason: "the light's level cannot be read"))
    case .wrote(let light, let level, let fault):
      lights.didWrite(level, to: light, succeeded: fault == nil)
      if fault == nil, !light.isSlow { reportLevel(level, of: light) }
    case .pressed(let press, let fault):
      guard press.isAction else { return }
      reports.send(fault.map { .unhandled(name: press.gesture, reason: $0) } ?? .keys(press))
    }
  }

  private func reportLevel(_ level: Int, of light: Light, isFinal: Bool = false, isRising: Bool? = nil) {
    reports.send(.level(light, level, isFinal: isFinal, lights.membership(of: light), isRising: isRising))
  }
}
