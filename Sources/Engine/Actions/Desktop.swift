import Config
import Gestures

extension Outputs {
  /// Handles an event for the `desktop` responder, which asks the agent for a named action. An action that is a key
  /// press on the present desktop never gets this far.
  func askDesktop(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    guard case .desktop(let action, let repeatDistance) = event.action.binding.action,
      event.action.unavailableReason == nil
    else { return .passed }
    guard action.opposite != nil || !event.isRetracted else { return .consumed }
    let firings = event.action.firings(for: event, every: repeatDistance)
    for _ in 0..<abs(firings) {
      reports.send(
        .desktopAction(name: event.action.binding.name, firings < 0 ? action.opposite ?? action : action))
    }
    return .consumed
  }
}
