import Config
import Engine
import Gestures
import Lights
import Wire

/// Keeps the lights and the virtual keyboard found, and says how they stand.
struct OutputMonitor {
  /// How long a blanked panel takes to come on after the touch that wakes it.
  private static let wakingTime = Duration.milliseconds(1500)

  /// When to look at a blanked panel again.
  private(set) var deadline: Instant?
  /// Until they are, there is nothing to say of them.
  private var areLightsListed = false
  /// The lights whose last write failed.
  private var failing: Set<String> = []

  func provide(_ turn: inout Turn) {
    turn.effects += [
      .provideKeyboard(Set(turn.engine.settings.actions.flatMap(\.keys))), .listLights,
    ]
  }

  func describe(_ turn: inout Turn) {
    let settings = turn.engine.settings
    let conditions = turn.engine.conditions
    for light in [settings.defaults.backlight, settings.defaults.keyboardBacklight] where areLightsListed {
      let isUsed = settings.actions.contains { $0.light == light }
      turn.status[light.kind.rawValue] =
        isUsed
        ? Status(topic: "backlight", "\(light.kind.rawValue): \(conditions.choice(for: light).summary)") : nil
    }
    turn.status["keyboard"] = conditions.keyboardFault.map {
      Status(topic: "uinput", "no keys can be pressed: \($0)", .warning)
    }
  }

  /// A failure stands until the same thing succeeds.
  mutating func note(_ result: Order.Result, _ turn: inout Turn) {
    switch result {
    case .read: break
    case .wrote(let light, _, let fault): note(fault, ofLight: light.name, &turn)
    case .pressed(_, let fault): turn.status["keys"] = fault.map { Status(topic: "uinput", $0, .warning) }
    }
  }

  mutating func noteListed(_ lights: [Light], _ turn: inout Turn) {
    areLightsListed = true
    for name in failing.subtracting(lights.map(\.name)) { note(nil, ofLight: name, &turn) }
  }

  mutating func noteUse(_ turn: inout Turn) {
    turn.effects.append(.checkPanelPower)
    if turn.engine.conditions.lights.contains(where: { $0.isPanelOff }) {
      deadline = turn.now + Self.wakingTime
    }
  }

  mutating func fireDeadline(_ turn: inout Turn) {
    guard let due = deadline, due <= turn.now else { return }
    deadline = nil
    turn.effects.append(.checkPanelPower)
  }

  private mutating func note(_ fault: String?, ofLight name: String, _ turn: inout Turn) {
    guard fault != nil || failing.remove(name) != nil else { return }
    if fault != nil { failing.insert(name) }
    turn.status["write " + name] = fault.map { Status(topic: "backlight", $0, .warning) }
  }
}
