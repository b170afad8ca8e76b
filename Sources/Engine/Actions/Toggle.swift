import Gestures
import Lights

extension Outputs {
  func toggle(_ sides: LightSwitch, for event: ActionEvent) -> Responder<ActionEvent>.Response {
    guard event.action.target != nil else { return .passed }
    if event.action.firings(for: event) != 0, let target = takeLight(for: event.action) {
      submit(.toggle(sides, target.scale), to: target.light.name)
    }
    return .consumed
  }
}
