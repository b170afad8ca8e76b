import Gestures

/// A gesture's event, with the action that is bound to the gesture, as passed along the responder chain.
struct ActionEvent {
  var action: BoundAction
  let phase: Phase
  let time: Instant
  /// The millimetres moved since the gesture began. Up, right, outwards and clockwise are positive.
  let distance: Double
  /// The millimetres that a pinch or a rotation had covered before it was recognized, signed like `distance`.
  var headStart = 0.0
  /// Whether this event cancels a gesture that the user never intended, so that the action must be undone.
  var isRetracted = false

  /// Whether this event is the first of its gesture.
  var isFirst: Bool { phase == action.firstPhase }

  var isLast: Bool { phase == .ended || phase == .cancelled }

  var step: Report.Step {
    Report.Step(
      name: action.binding.name, device: action.device, phase: phase, time: time, distance: distance,
      isFirst: isFirst)
  }
}

extension Responder<ActionEvent> {
  /// Builds the part of the responder chain that all devices share. A responder passes an event on if the
  /// action is of another kind, or cannot be performed now.
  static func chain(actingOn outputs: Outputs) -> Responder {
    let commands = Responder("commands: has the agent run your command") { outputs.runCommand(for: $0) }
    let desktop = Responder("desktop: has the agent perform a named action", next: commands) {
      outputs.askDesktop(for: $0)
    }
    let keys = Responder("keys: presses keys", next: desktop) { outputs.pressKeys(for: $0) }
    let lights = Responder("lights: sets a brightness or the volume", next: keys) {
      outputs.moveLight(for: $0)
    }
    lights.unhandled.filter { $0.isFirst }.sink {
      outputs.reports.send(
        .unhandled(name: $0.action.binding.name, reason: $0.action.unavailableReason ?? ""))
    }
    return lights
  }
}
