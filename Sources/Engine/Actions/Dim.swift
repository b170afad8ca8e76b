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

  private func dim(following event: ActionEvent) -> Responder<ActionEvent>.Response {
    let action = event.action
    if event.isFirst { action.dimmed = takeLight(for: action) }
    guard let dimmed = action.dimmed else { return .passed }
    let movement = action.progress.movement(to: event.distance, event.phase)
    submit(
      event.isFirst ? .beginDimming(dimmed.scale) : .follow(movement, travel: action.travel, dimmed.scale),
      to: dimmed.light.name)
    if event.isRetracted { submit(.undoDimming, to: dimmed.light.name) }
    if event.isLast { submit(.endDimming, to: dimmed.light.name) }
    return .consumed
  }

  private func step(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    guard event.isFirst else { return .consumed }
    guard let target = takeLight(for: event.action) else { return .passed }
    submit(.step(event.action.step, target.scale), to: target.light.name)
    return .consumed
  }
}
