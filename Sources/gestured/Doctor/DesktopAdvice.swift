import Config
import Gestures
import Text

/// A desktop for which `doctor` has advice: which of the desktop's own swipes gestured takes over, and which
/// device settings do not reach the uinput clone of a grabbed device.
enum DesktopAdvice: String, CaseIterable {
  // The raw value is the name of the desktop's process.
  case gnome = "gnome-shell"
  /// GNOME 46 or older, which has no swipe of four fingers. No process has this name.
  case olderGNOME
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

  /// Returns the desktops that run on this machine.
  static func running(among processes: [(id: String, name: String, files: [String])]) -> [DesktopAdvice] {
    allCases.filter { processes.map(\.name).contains($0.rawValue) }.map { desktop in
      guard desktop == .gnome, let text = capturedOutput(of: desktop.rawValue, "--version") else {
        return desktop
      }
      return text.split { !$0.isNumber }.first.flatMap { Int($0) } ?? .max < 47 ? .olderGNOME : .gnome
    }
  }

  /// Returns the advice for the running desktops.
  static func notes(for running: [DesktopAdvice], _ bindings: [Binding], _ devices: [ClonedDevice])
    -> [String]
  {
    let swipes = bindings.filter { $0.isEnabled && $0.desktopSwipe != nil }
    let fingers = Set(swipes.filter { $0.kind.axis == .vertical }.map(\.fingers))
    return running.flatMap { $0.swipeNotes(taking: fingers) + devices.compactMap($0.settingsNote) }
  }

  private func swipeNotes(taking fingers: Set<Int>) -> [String] {
    switch (self, fingers.contains(3), fingers.contains(4)) {
    case (.gnome, true, false):
      ["open GNOME's overview with four fingers on a touchpad, because a gesture takes three up and down"]
    case (.olderGNOME, true, _):
      ["a gesture takes the only swipe that opens this GNOME's overview; to keep it, set fingers = 4"]
    case (.gnome, true, true):
      ["three and four fingers are both taken, so no swipe opens GNOME's overview; unbind one of them"]
    case (.plasma, _, true):
      ["Plasma opens its overview with four fingers up, and a gesture takes that; give it three fingers"]
    case (.plasma, true, false):
      [
        "four fingers on a touchpad still open Plasma's overview, so keep fingers = 3. Three fingers no longer "
          + "switch desktops vertically, or open the overview on a touchscreen"
      ]
    case (.sway, true, _), (.hyprland, true, _):
      ["a vertical three-finger swipe in \(rawValue)'s config no longer fires; give it four fingers"]
    default: []
    }
  }

  private func settingsNote(for device: ClonedDevice) -> String? {
    switch self {
    case .gnome, .olderGNOME, .plasma, .sway: return nil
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
