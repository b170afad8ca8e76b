import Config

/// What the user at the seat is doing. It makes gestures sit out, and never changes how a device is read, so
/// the clone stays.
package struct FocusAndPause: Equatable, Sendable {
  package var foreground = Foreground()
  /// Why every gesture sits out, if they do.
  package private(set) var pauseCause: String?
  /// The names of the devices that the desktop has switched off.
  package var switchedOff: Set<String> = []
  /// Whether every window on screen is known to forget a touch that is cancelled, as Wayland windows under GNOME and
  /// Plasma do.
  package var canCancelTouches = false

  package init() {}

  /// `isPaused` is the user's own pause, as against those of the settings.
  package init(application: String?, isFullscreen: Bool = false, isPaused: Bool = false, _ settings: Settings)
  {
    foreground = Foreground(application: application, isFullscreen: isFullscreen, for: settings)
    pauseCause = isPaused ? "gestures are paused" : settings.pause.cause(in: foreground)
  }

  /// Why a gesture sits out on a device, or nil if it does not.
  func exclusion(of binding: Binding, on device: String) -> String? {
    switchedOff.contains(device)
      ? "the device is switched off in the desktop" : pauseCause ?? binding.scope.exclusion(in: foreground)
  }
}
