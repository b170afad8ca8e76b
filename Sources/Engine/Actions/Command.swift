import Config
import Gestures

extension Outputs {
  /// The `commands` responder. The service runs nothing: it only tells the agent.
  func runCommand(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    guard case .command(let repeatDistance) = event.action.binding.action,
      event.action.unavailableReason == nil
    else { return .passed }
    // A command has no reverse, so winding it back would only run it again.
    if !event.isRetracted, event.action.firings(for: event, every: repeatDistance) != 0 {
      reports.send(.command(event.step))
    }
    return .consumed
  }
}
