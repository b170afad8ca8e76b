import Gestures
import Lights

/// What actions act on. It turns their wishes into orders, and the orders' results into reports.
final class Outputs {
  /// Presses that wait without a new allocation: what two gestures can earn in one frame.
  private static let usualPresses = 32

  let reports = Subject<Report>()
  var lights = LightControllers()
  private var presses: [KeyPress] = []

  init() { presses.reserveCapacity(Self.usualPresses) }

  func press(_ keys: KeyPress) { presses.append(keys) }

  func nextOrder(at time: Instant) -> Order? {
    if !presses.isEmpty { return .pressKeys(presses.removeFirst()) }
    while let (light, step) = lights.nextStep(at: time) {
      switch step {
      case .read: return .readLevel(light)
      case .write(let level): return .writeLevel(light, level)
      case .settle(let level): reports.send(.level(light, level, isFinal: true))
      }
    }
    return nil
  }

  func complete(_ result: Order.Result) {
    switch result {
    case .read(let light, let level):
      guard let gesture = lights.didRead(level, of: light), level == nil else { return }
      reports.send(.unhandled(name: gesture, reason: "the light's level cannot be read"))
    case .wrote(let light, let level, let fault):
      lights.didWrite(level, to: light, succeeded: fault == nil)
      if fault == nil { reports.send(.level(light, level, isFinal: false)) }
    case .pressed(let press, let fault):
      reports.send(fault.map { .unhandled(name: press.gesture, reason: $0) } ?? .keys(press))
    }
  }
}
