import Config
import Gestures
import Lights

extension Outputs {
  /// The `lights` responder.
  func moveLight(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    switch event.action.binding.action {
    case .dim: event.action.binding.kind.isContinuous ? dim(following: event) : step(for: event)
    case .toggle(let toggling): toggle(toggling.sides, for: event)
    case .keys, .volume, .command: .passed
    }
  }

  /// Gives the action's light to its gesture. Nil if there is no usable one.
  func takeLight(for action: BoundAction) -> BoundAction.Target? {
    if let target = action.target { lights.assign(target.light, to: action.binding.name) }
    return action.target
  }

  private func dim(following event: ActionEvent) -> Responder<ActionEvent>.Response {
    let action = event.action
    if event.isFirst { action.dimmed = takeLight(for: action).map { ($0.light.name, $0.scale) } }
    guard let (name, scale) = action.dimmed else { return .passed }
    let movement = action.progress.movement(to: event.distance, event.phase)
    lights.submit(
      event.isFirst ? .beginDimming(scale) : .follow(movement, travel: action.travel, scale), to: name)
    if event.isLast { lights.submit(.endDimming, to: name) }
    return .consumed
  }

  private func step(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    guard event.isFirst else { return .consumed }
    guard let target = takeLight(for: event.action) else { return .passed }
    lights.submit(.step(event.action.step, target.scale), to: target.light.name)
    return .consumed
  }
}
