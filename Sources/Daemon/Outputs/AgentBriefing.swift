import Config
import Engine
import Gestures
import Wire

/// Tells the seat's agent what the gestures need of it.
struct AgentBriefing {
  /// The rest after which a touch has the needs said again. The agent then looks at its monitors and its sound
  /// server ahead of a drag, and needs no timer at rest.
  private static let rest = Duration.seconds(5)

  private var agent: ClientID?
  private var needs = RequiredControls()
  private var lastUse = Instant.zero

  mutating func update(for agent: ClientID?, _ turn: inout Turn) {
    let choices = turn.engine.settings.actions.compactMap(\.light).map(turn.engine.conditions.choice)
    let next = RequiredControls(
      monitors: choices.contains(where: \.wantsMonitors),
      volume: turn.engine.settings.actions.contains { $0.name == .volume },
      layout: turn.engine.settings.keys.contains { $0.character != nil })
    let isNews = next != (agent == self.agent ? needs : RequiredControls())
    (self.agent, needs) = (agent, next)
    if isNews { tell(&turn) }
  }

  mutating func noteUse(_ turn: inout Turn) {
    if needs != RequiredControls(), turn.now >= lastUse + Self.rest { tell(&turn) }
    lastUse = turn.now
  }

  private func tell(_ turn: inout Turn) {
    if let agent { turn.effects.append(.send(.needs(needs), to: agent)) }
  }
}
