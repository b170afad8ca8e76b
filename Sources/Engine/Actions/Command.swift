import Config
import Gestures

extension Outputs {
  /// Handles an event for the `commands` responder. The service runs no command itself, and only tells the
  /// agent.
  func runCommand(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    guard case .command(let repeatDistance) = event.action.binding.action,
      event.action.unavailableReason == nil
    else { return .passed }
    // A retracted gesture is skipped, because a command has no reverse and would only run again.
    if !event.isRetracted, event.action.firings(for: event, every: repeatDistance) != 0 {
      reports.send(.command(event.step))
    }
    return .consumed
  }
}
