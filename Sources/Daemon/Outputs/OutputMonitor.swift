import Config
import Engine
import Gestures
import Lights
import Wire

/// Keeps the list of lights current, and reports the status of the lights and the virtual keyboard.
struct OutputMonitor {
  /// How long a blanked panel takes to come on after the touch that wakes it.
  private static let wakingTime = Duration.milliseconds(1500)
  /// How long a monitor's driver may take for a write before it counts as hung. A normal write takes about 50
  /// ms.
  private static let hangingTime = Duration.seconds(5)

  /// The time at which to check again whether a blanked panel has come on.
  private var nextPanelCheck: Instant?
  /// The writes that monitors' drivers have not finished, with the time at which each write counts as hung.
  private var slowWrites: [(light: String, limit: Instant)] = []
  /// Whether the host has listed the lights. Until then, no status about lights is reported.
  private var areLightsListed = false
  /// The lights whose last write failed.
  private var failing: Set<String> = []

  var deadline: Instant? { slowWrites.indices.reduce(nextPanelCheck) { earliest($0, slowWrites[$1].limit) } }

  func describe(_ context: inout EventContext) {
    let settings = context.engine.settings
    let conditions = context.engine.conditions
    for light in [settings.defaults.backlight, settings.defaults.keyboardBacklight] where areLightsListed {
      let isUsed = settings.actions.contains { $0.light == light }
      context.status[light.kind.rawValue] = isUsed ? Status(conditions.choice(for: light)) : nil
    }
    let monitorFaults = conditions.lights.filter { !$0.isInSysfs }.compactMap(\.fault)
    context.status["monitors"] =
      monitorFaults.isEmpty ? nil : Status(topic: .monitors, monitorFaults.joined(separator: ", "), .warning)
    context.status["volume"] =
      settings.actions.contains { $0.name == .volume } && !conditions.lights.contains { $0.kind == .volume }
      ? Status(
        topic: .volume, "volume: no agent reaches a sound server, so only the volume keys can be pressed")
      : nil
    context.status["keyboard"] = conditions.keyboardFault.map {
      Status(topic: .uinput, "no keys can be pressed: \($0)", .warning)
    }
  }

  mutating func note(_ outputCommand: OutputCommand, at now: Instant) {
    guard case .writeLevel(let light, _) = outputCommand, light.route == .ddcci else { return }
    slowWrites.append((light.name, now + Self.hangingTime))
  }

  /// Updates the status from an output's result. A failure stays in the status until the same output
  /// succeeds.
  mutating func note(_ result: OutputCommand.Result, _ context: inout EventContext) {
    switch result {
    case .read: break
    case .wrote(let light, _, let fault):
      slowWrites.removeAll { $0.light == light.name }
      note(fault, ofLight: light.name, &context)
    case .pressed(_, let fault): context.status["keys"] = fault.map { Status(topic: .uinput, $0, .warning) }
    }
  }

  mutating func noteListed(_ lights: [Light], _ context: inout EventContext) {
    areLightsListed = true
    for name in failing.subtracting(lights.map(\.name)) { note(nil, ofLight: name, &context) }
  }

  mutating func noteUse(_ context: inout EventContext) {
    context.effects.append(.checkPanelPower)
    if context.engine.conditions.lights.contains(where: { $0.isPanelOff }) {
      nextPanelCheck = context.now + Self.wakingTime
    }
  }

  mutating func fireDeadline(_ context: inout EventContext) {
    while let index = slowWrites.firstIndex(where: { [now = context.now] in $0.limit <= now }) {
      let name = slowWrites.remove(at: index).light
      note("\(name) does not answer over DDC", ofLight: name, topic: .monitors, &context)
    }
    guard let due = nextPanelCheck, due <= context.now else { return }
    nextPanelCheck = nil
    context.effects.append(.checkPanelPower)
  }

  private mutating func note(
    _ fault: String?, ofLight name: String, topic: Status.Topic = .backlight, _ context: inout EventContext
  ) {
    guard fault != nil || failing.remove(name) != nil else { return }
    if fault != nil { failing.insert(name) }
    context.status["write " + name] = fault.map { Status(topic: topic, $0, .warning) }
  }
}
