import Config
import Gestures

/// The focused application, any pause, and the devices that the desktop has switched off. These can make
/// gestures inactive, but never change how a device is read, so the device's clone stays.
package struct FocusAndPause: Equatable, Sendable {
  package var foreground = Foreground()
  /// The reason why all gestures are paused, or nil if they are not paused.
  package private(set) var pauseCause: String?
  /// The names of the devices that the desktop has switched off.
  package var switchedOff: Set<String> = []
  /// Whether every window on screen is known to forget a touch that is cancelled, as Wayland windows under
  /// Plasma do.
  package var canCancelTouches = false
  /// The kinds of device on which the desktop opens its overview with three fingers, and not with four.
  package var needsThreeFingers: Set<Surface.Kind> = []

  package init() {}

  /// Creates the state for a focused application. `isPaused` is a pause that the user requested, as opposed
  /// to one that the settings' `[pause]` table causes.
  package init(application: String?, isFullscreen: Bool = false, isPaused: Bool = false, _ settings: Settings)
  {
    foreground = Foreground(application: application, isFullscreen: isFullscreen, for: settings)
    pauseCause = isPaused ? "gestures are paused" : settings.pause.cause(in: foreground)
  }

  /// Returns why a gesture is inactive on a device, or nil if the gesture is active.
  func exclusion(of binding: Binding, on device: String) -> String? {
    switchedOff.contains(device)
      ? "the device is switched off in the desktop" : pauseCause ?? binding.scope.exclusion(in: foreground)
  }
}
