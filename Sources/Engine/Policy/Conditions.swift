import Config
import Lights
import Wire

/// The current state of the machine and the session, which decides whether each gesture's action can work.
package struct Conditions: Equatable, Sendable {
  package var lights: [Light] = []
  package var isLidClosed = false
  package var isTabletMode = false
  /// How the desktop has turned its outputs. Without an agent, nothing counts as turned.
  package var outputRotations = OutputRotations()
  /// Whether the screen may be locked. A greeter and an empty seat count as a lock.
  package var isLocked = false
  /// Whether `isLocked` is true only because the lock state is unknown.
  package var isLockUnknown = false
  /// The reason why keys cannot be pressed, or nil if the virtual keyboard works.
  package var keyboardFault: String?
  /// The reason why the user at the seat may not have keys pressed by gestures of their own, or nil if they may.
  package var consentFault: String?
  /// The named actions that work on the desktop. Nil stands for a desktop that performs them all, as in a replay.
  package var offeredActions: OfferedActions?
  /// The layout in which the desktop reads the virtual keyboard; nil if it is not known.
  package var keyboardLayout: KeyboardLayout? = .us
  /// Whether the virtual keyboard has its buttons and wheels.
  package var hasMouse = true
  /// The names of the gestures whose commands an agent would run. Nil stands for all gestures.
  package var commands: Set<String>?
  /// Whether this is a dry run, in which gestures are recognized even if their actions cannot work.
  package var isDryRun = false
  package var focusAndPause = FocusAndPause()

  package init() {}

  package func choice(for settings: LightSettings) -> LightChoice {
    LightChoice(settings, among: lights, isLidClosed: isLidClosed)
  }

  /// Why a binding's action cannot work now, or nil if it can.
  package func unavailableReason(for binding: Binding) -> String? {
    let lock = isLocked ? (isLockUnknown ? "the screen may be locked" : "the screen is locked") : nil
    switch binding.action {
    case .dim(let dimming) where dimming.light.kind != .volume:
      return choice(for: dimming.light).unavailableReason
    case .toggle(let toggling): return choice(for: toggling.light).unavailableReason
    case .dim(let dimming):
      let choice = choice(for: dimming.light)
      if choice.best != nil { return choice.unavailableReason }
      if let configError = dimming.light.configError { return "volume: \(configError)" }
      return binding.isPersonal
        ? "there is no sound server, and a personal gesture presses no keys" : lock ?? keyboardFault
    case .desktop where chords(of: binding) == nil: return lock ?? desktopFault(for: binding)
    case .keys, .desktop:
      return consentFault(for: binding) ?? lock ?? keyboardFault ?? layoutFault(for: binding)
        ?? mouseFault(for: binding)
    case .command:
      return lock ?? (commands?.contains(binding.name) == false ? "no agent has a command for it" : nil)
    }
  }

  /// Returns why touches on a device are ignored now, or nil if they count. libinput ignores touches in the
  /// same cases.
  func unavailableReason(for device: DeviceTraits) -> String? {
    guard device.isBuiltIn, device.surface.kind == .touchpad else { return nil }
    if isLidClosed { return "the lid is closed" }
    return isTabletMode && !device.worksInTabletMode ? "the machine is in tablet mode" : nil
  }

  func rotation(of device: DeviceTraits, with profile: Profile) -> ScreenRotation {
    guard device.surface.kind == .touchscreen else { return profile.padRotation }
    let degrees = device.isBuiltIn ? outputRotations.builtIn : outputRotations.external
    return profile.rotation ?? ScreenRotation(rawValue: degrees) ?? .none
  }
}
