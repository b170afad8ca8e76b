import Config
import Gestures
import Lights

/// What actions act on. It turns their wishes into orders, and the orders' results into reports.
final class Outputs {
  let reports = Subject<Report>()
  private(set) var lights = LightControllers()
  /// When `nextOrder`, having given nil, has something new.
  private(set) var deadline: Instant?
  private var keys = KeyQueue()
  /// False from when `nextOrder` finds nothing due or pending until something is asked or answered.
  private var hasWork = false

  func changeKeys(_ change: (inout KeyQueue) -> Void) {
    hasWork = true
    change(&keys)
  }

  /// Gives the action's light to its gesture. Nil if there is no usable one.
  func takeLight(for action: BoundAction) -> BoundAction.Target? {
    if let target = action.target { lights.assign(target.light, to: action.binding.name) }
    return action.target
  }

  func submit(_ request: LightController.Request, to light: String) {
    hasWork = true
    lights.submit(request, to: light)
  }

  func forgetLights(allBut present: [Light]) { lights.forget(allBut: present) }

  func nextOrder(at time: Instant) -> Order? {
    guard hasWork else { return nil }
    if let press = keys.next(at: time) { return .pressKeys(press) }
    var deadline = keys.deadline
    while let (light, step) = lights.nextStep(at: time, deadline: &deadline) {
      switch step {
      case .read: return .readLevel(light)
      case .write(let level): return .writeLevel(light, level)
      case .settle(let level): reports.send(.level(light, level, isFinal: true))
      }
    }
    self.deadline = deadline
    hasWork = deadline != nil
    return nil
  }

  func complete(_ result: Order.Result) {
    hasWork = true
    switch result {
    case .read(let light, let level):
      guard let gesture = lights.didRead(level, of: light), level == nil else { return }
      reports.send(.unhandled(name: gesture, reason: "the light's level cannot be read"))
    case .wrote(let light, let level, let fault):
      lights.didWrite(level, to: light, succeeded: fault == nil)
      if fault == nil { reports.send(.level(light, level, isFinal: false)) }
    case .pressed(let press, let fault):
      guard press.isAction else { return }
      reports.send(fault.map { .unhandled(name: press.gesture, reason: $0) } ?? .keys(press))
    }
  }
}
