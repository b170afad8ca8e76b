import Config
import Engine
import Gestures
import Wire

/// Tells the seat's agent which controls the configured gestures need: monitors, the volume or the keyboard
/// layout.
struct RequiredControlsSender {
  /// After this much idle time, the next touch resends the `needs` line. The agent then checks its monitors
  /// and its sound server ahead of a drag, and needs no timer while the machine is idle.
  private static let idleTime = Duration.seconds(5)

  private var agent: ClientID?
  private var needs = RequiredControls()
  private var lastUse = Instant.zero

  mutating func update(for agent: ClientID?, _ context: inout EventContext) {
    let choices = context.engine.settings.actions.compactMap(\.light).map(context.engine.conditions.choice)
    let next = RequiredControls(
      monitors: choices.contains(where: \.wantsMonitors),
      volume: context.engine.settings.actions.contains { $0.name == .volume },
      layout: context.engine.conditions.keys(for: context.engine.settings).contains { $0.character != nil })
    let hasChanged = next != (agent == self.agent ? needs : RequiredControls())
    (self.agent, needs) = (agent, next)
    if hasChanged { send(&context) }
  }

  mutating func noteUse(_ context: inout EventContext) {
    if needs != RequiredControls(), context.now >= lastUse + Self.idleTime { send(&context) }
    lastUse = context.now
  }

  private func send(_ context: inout EventContext) {
    if let agent { context.effects.append(.send(.needs(needs), to: agent)) }
  }
}
