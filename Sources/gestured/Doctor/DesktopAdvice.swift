import Config
import Gestures
import Linux
import Text

/// A desktop for which `doctor` has advice: which of the desktop's own swipes gestured takes over, and what
/// the uinput clone of a grabbed device changes for scripts.
enum DesktopAdvice: String, CaseIterable {
  // The raw value is the name of the desktop's process.
  case gnome = "gnome-shell"
  /// GNOME 46 or older, which has no swipe of four fingers. No process has this name.
  case olderGNOME
  case plasma = "kwin_wayland"
  case sway
  case hyprland = "Hyprland"
  case xorg = "Xorg"

  /// Returns the desktops that run on this machine.
  static func running(among processes: [RunningProcess]) -> [DesktopAdvice] {
    allCases.filter { processes.map(\.name).contains($0.rawValue) }.map { desktop in
      guard desktop == .gnome, let text = capturedOutput(of: desktop.rawValue, "--version") else {
        return desktop
      }
      return text.split { !$0.isNumber }.first.flatMap { Int($0) } ?? .max < 47 ? .olderGNOME : .gnome
    }
  }

  /// Returns the advice for the running desktops. `cloned` has the names of the grabbed devices.
  static func notes(for running: [DesktopAdvice], _ bindings: [Binding], _ cloned: [String])
    -> [String]
  {
    let swipes = bindings.filter { $0.isEnabled && $0.desktopSwipe != nil }
    let fingers = Set(swipes.filter { $0.kind.axis == .vertical }.map(\.fingers))
    return running.flatMap { $0.swipeNotes(taking: fingers) + ($0 == .xorg ? cloned.map(xinputNote) : []) }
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

  private static func xinputNote(for name: String) -> String {
    "xinput refuses the name \(name), which the device now shares with its clone; in a script, give either "
      + "one's id from xinput list, and the agent applies the setting to both"
  }
}
