import Gestures
import Lights

extension Outputs {
  func toggle(_ sides: LightSwitch, for event: ActionEvent) -> Responder<ActionEvent>.Response {
    guard event.action.group != nil else { return .passed }
    if event.action.firings(for: event) != 0, let group = takeLights(for: event.action) {
      submit(to: group) { event.isRetracted ? .undoToggle : .toggle(sides, $0) }
    }
    return .consumed
  }
}
