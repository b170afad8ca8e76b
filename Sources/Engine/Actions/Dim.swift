import Config
import Gestures
import Lights

extension Outputs {
  /// Handles an event for the `lights` responder, which also changes the volume if an agent reaches a sound
  /// server.
  func moveLight(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    switch event.action.binding.action {
    case .dim: event.action.binding.kind.isContinuous ? dim(following: event) : step(for: event)
    case .toggle(let toggling): toggle(toggling.sides, for: event)
    case .keys, .command, .desktop: .passed
    }
  }

  private func dim(following event: ActionEvent) -> Responder<ActionEvent>.Response {
    let action = event.action
    if event.isFirst { action.dimmed = takeLights(for: action) }
    guard let dimmed = action.dimmed else { return .passed }
    let movement = action.progress.movement(to: event.distance, event.phase)
    let (isFirst, travel) = (event.isFirst, action.travel)
    submit(to: dimmed) { isFirst ? .beginDimming($0) : .follow(movement, travel: travel, $0) }
    if isFirst, action.binding.needsRest { submit(to: dimmed) { _ in .showLevel } }
    if event.isRetracted { submit(to: dimmed) { _ in .undoDimming } }
    if event.isLast { submit(to: dimmed) { _ in .endDimming } }
    return .consumed
  }

  private func step(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    guard event.isFirst else { return .consumed }
    guard let group = takeLights(for: event.action) else { return .passed }
    submit(to: group) { .step(event.action.step, $0) }
    return .consumed
  }
}
