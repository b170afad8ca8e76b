import Config
import Gestures
import Text

/// A desktop for which `doctor` has advice: which of the desktop's own swipes gestured takes over, and which
/// device settings do not reach the uinput clone of a grabbed device.
enum DesktopAdvice: String, CaseIterable {
  // The raw value is the name of the desktop's process.
  case gnome = "gnome-shell"
  case plasma = "kwin_wayland"
  case plasmaOnX11 = "kwin_x11"
  case sway
  case hyprland = "Hyprland"
  case xorg = "Xorg"

  /// A touch device that the service has grabbed and replaced with a uinput clone.
  struct ClonedDevice {
    let name: String
    let kind: Surface.Kind
    /// The path of the clone's event node.
    let node: String
  }

  /// Returns the advice for the running desktops. If none is running, the result is the advice on swipes for
  /// GNOME and Plasma, the two desktops that have built-in swipes.
  static func notes(for running: [DesktopAdvice], _ bindings: [Binding], _ devices: [ClonedDevice])
    -> [String]
  {
    let fingers = Set(bindings.filter { $0.isEnabled && $0.kind.takesVerticalSwipe }.map(\.fingers))
    return (running.isEmpty ? [.gnome, .plasma] : running).flatMap { $0.swipeNotes(taking: fingers) }
      + running.flatMap { desktop in devices.compactMap(desktop.settingsNote) }
  }

  private func swipeNotes(taking fingers: Set<Int>) -> [String] {
    switch (self, fingers.contains(3), fingers.contains(4)) {
    case (.gnome, true, false):
      [
        "GNOME's vertical three-finger swipe is taken. From GNOME 47 four fingers open the overview on a "
          + "touchpad; on an older GNOME, or to keep it on a touchscreen, set fingers = 4"
      ]
    case (.gnome, true, true):
      ["three and four fingers are both taken, so no swipe opens GNOME's overview; unbind one of them"]
    case (.plasma, _, true):
      ["Plasma opens its overview with four fingers up, and a gesture takes that; give it three fingers"]
    case (.plasma, true, false):
      [
        "Plasma's overview stays on four fingers on a touchpad, so keep fingers = 3. Three fingers no longer "
          + "switch desktops vertically, or open the overview on a touchscreen"
      ]
    case (.sway, true, _), (.hyprland, true, _):
      ["a vertical three-finger swipe in \(rawValue)'s config no longer fires; give it four fingers"]
    default: []
    }
  }

  private func settingsNote(for device: ClonedDevice) -> String? {
    switch self {
    case .gnome, .plasma, .sway: return nil
    case .hyprland:
      // The name is derived as in Hyprland's deviceNameToInternalString and getNameForNewDevice.
      let name = String(device.name.lowercased().map { " \n,".contains($0) ? "-" : $0 })
      return "Hyprland's device settings for \(name), such as tapping, scrolling, speed, output and enabled, "
        + "miss its clone; repeat them for \(name)-1, as hyprctl devices lists it"
    case .plasmaOnX11:
      guard device.kind == .touchpad else { return nil }
      return
        "Plasma on X11 applies its touchpad settings to \(device.name), and not to its clone; set tapping, "
        + "scrolling, speed and disable-while-typing in /etc/X11/xorg.conf.d, or set suppress = false"
    case .xorg:
      return
        "xinput finds two devices named \(device.name); give its settings and map-to-output to the one whose "
        + "Device Node is \(device.node), or use /etc/X11/xorg.conf.d, which reaches both"
    }
  }
}

extension GestureKind {
  fileprivate var takesVerticalSwipe: Bool {
    switch self {
    case .drag, .swipe: axis == .vertical
    case .tap, .longPress, .pinch, .rotate, .edge: false
    }
  }
}
