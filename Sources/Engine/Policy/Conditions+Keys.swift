import Config

// This file decides which keys each binding presses, and whether it may.
extension Conditions {
  /// Returns the chords that a binding presses on the present desktop, or nil if its action is no key press there.
  package func chords(of binding: Binding) -> Action.Chords? {
    guard case .desktop(let action, let repeatDistance) = binding.action, !isPerformedByAgent(action),
      offeredActions?.shortcuts.contains(action.rawValue) == true
    else { return binding.action.chords }
    return Action.Chords(shortcutOf: action, repeatDistance: repeatDistance)
  }

  /// Returns the keys that the virtual keyboard needs: those of the system's file, and those of each gesture that an
  /// administrator's consent covers.
  package func keys(for settings: Settings) -> Set<Key> {
    guard consentFault == nil else { return settings.keys }
    return settings.keys.union(settings.enabledBindings.compactMap(chords).flatMap(\.keys))
  }

  /// Why a binding's keys may not be pressed for this user, or nil if they may.
  package func consentFault(for binding: Binding) -> String? {
    binding.needsConsent && chords(of: binding) != nil ? consentFault : nil
  }

  /// Why a binding's named action does not work on the present desktop, or nil if it does.
  package func desktopFault(for binding: Binding) -> String? {
    guard case .desktop(let action, _) = binding.action else { return nil }
    return desktopFault(for: action)
  }

  /// Why a named action does not work on the present desktop, or nil if it does.
  package func desktopFault(for action: DesktopAction) -> String? {
    guard let offeredActions, !isPerformedByAgent(action), !needsKeys(action) else { return nil }
    return offeredActions.performed.isEmpty
      ? "\(action.rawValue) needs the agent, and none runs in the active session"
      : "this desktop has neither an interface nor a usual shortcut for \(action.rawValue)"
  }

  /// Whether a named action is a key press on the present desktop.
  package func needsKeys(_ action: DesktopAction) -> Bool {
    action.isForApplications
      || !isPerformedByAgent(action) && action.shortcut != nil
        && offeredActions?.shortcuts.contains(action.rawValue) == true
  }

  /// Why a binding's characters cannot be typed in the present layout, or nil if they can.
  package func layoutFault(for binding: Binding) -> String? {
    guard let chords = chords(of: binding), consentFault(for: binding) == nil else { return nil }
    do { _ = try chords.resolved(in: keyboardLayout) } catch { return error.reason }
    return nil
  }

  /// Why a binding's clicks and wheel steps cannot be sent, or nil if they can.
  package func mouseFault(for binding: Binding) -> String? {
    guard !hasMouse, binding.action.keys.contains(where: \.needsMouse) else { return nil }
    return "with no touchpad there is no virtual mouse, as it would end tablet mode; "
      + "to have one, enable the gesture in a [device] table for the touchscreen"
  }

  private func isPerformedByAgent(_ action: DesktopAction) -> Bool {
    !action.isForApplications && offeredActions?.performed.contains(action.rawValue) != false
  }
}
