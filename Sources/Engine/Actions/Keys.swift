import Config
import Gestures

extension Outputs {
  /// Handles an event for the `keys` responder, which presses keys on the virtual keyboard.
  func pressKeys(for event: ActionEvent) -> Responder<ActionEvent>.Response {
    defer { if event.isLast { keys.releaseHold(for: ObjectIdentifier(event.action)) } }
    guard event.action.unavailableReason == nil else { return .passed }
    switch event.action.binding.action {
    case .keys, .desktop:
      guard let chords = event.action.chords else { return .passed }
      press(chords, for: event)
    case .dim(let dimming) where dimming.light.kind == .volume && !event.action.binding.isPersonal:
      pressVolumeKeys(for: event)
    case .dim, .toggle, .command: return .passed
    }
    return .consumed
  }

  /// Presses a chord. `name` is the action that the presses are reported as, if it is not the binding's own.
  func press(_ chord: Chord, times: Int, as name: Action.Name? = nil, for event: ActionEvent) {
    let binding = event.action.binding
    let needsConsent = event.action.needsConsent && event.action.chords != nil
    guard times > 0 else { return }
    // The modifiers are held from the first press and no sooner, since Alt or Super alone would open a menu.
    if case .keys(let chords) = binding.action, let held = chords.held {
      let press = KeyPress(gesture: binding.name, action: .keys, chord: held, needsConsent: needsConsent)
      keys.hold(press, for: ObjectIdentifier(event.action))
    }
    for _ in 0..<times {
      keys.tap(
        KeyPress(
          gesture: binding.name, action: name ?? binding.action.name, chord: chord, needsConsent: needsConsent
        ))
    }
  }

  private func press(_ chords: Action.Chords, for event: ActionEvent) {
    let firings = event.action.firings(for: event, every: chords.repeatDistance)
    guard chords.reverse != nil || !event.isRetracted else { return }
    // Without `reverse_keys`, a repeating action ignores backward movement, and a single press fires in
    // either direction.
    guard firings > 0 || chords.reverse != nil || chords.repeatDistance == nil else { return }
    guard firings < 0, let reverse = chords.reverse else {
      return press(chords.forward, times: abs(firings), for: event)
    }
    let opposite =
      if case .desktop(let action, _) = event.action.binding.action { action.opposite } else {
        DesktopAction?.none
      }
    press(reverse, times: -firings, as: opposite.map { .desktop($0) }, for: event)
  }
}
