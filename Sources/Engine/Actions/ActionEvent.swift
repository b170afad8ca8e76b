import Gestures

/// A gesture's event on its way up the responder chain.
struct ActionEvent {
  var action: BoundAction
  let phase: Phase
  let time: Instant
  /// Millimetres since the gesture began: positive up, right, outwards or clockwise.
  let distance: Double
  /// Millimetres that a pinch or a rotation had covered before it began, with the same sign.
  var headStart = 0.0
  /// Whether this cancels a gesture that was never meant, so that what it did is to be undone.
  var isRetracted = false

  /// Whether this is its gesture's first event.
  var isFirst: Bool { phase == action.firstPhase }

  var isLast: Bool { phase == .ended || phase == .cancelled }

  var step: Report.Step {
    Report.Step(
      name: action.binding.name, device: action.device, phase: phase, time: time, distance: distance,
      isFirst: isFirst)
  }
}

extension Responder<ActionEvent> {
  /// The part of the chain that all devices share. A responder passes on what is not its kind of action,
  /// and what it cannot do now.
  static func chain(actingOn outputs: Outputs) -> Responder {
    let commands = Responder("commands") { outputs.runCommand(for: $0) }
    let keys = Responder("keys", next: commands) { outputs.pressKeys(for: $0) }
    let lights = Responder("lights", next: keys) { outputs.moveLight(for: $0) }
    lights.unhandled.filter { $0.isFirst }.sink {
      outputs.reports.send(
        .unhandled(name: $0.action.binding.name, reason: $0.action.unavailableReason ?? ""))
    }
    return lights
  }
}
