import Config
import Gestures

extension Outputs {
  /// The `commands` responder. The service runs nothing: it only tells the agent.
  func runCommand(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    guard case .command(let repeatDistance) = event.action.binding.action,
      event.action.unavailableReason == nil
    else { return .passed }
    if event.action.firings(for: event, every: repeatDistance) != 0 { reports.send(.command(event.step)) }
    return .consumed
  }
}
