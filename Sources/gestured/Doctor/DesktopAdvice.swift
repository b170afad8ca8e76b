import Config
import Gestures
import Linux

/// A desktop, or a program that acts like one, for which `doctor` and `check` have advice. The advice says which
/// of its swipes a gesture takes, and what the user can do about that.
enum DesktopAdvice: String, CaseIterable {
  // The raw value is the name of the process, which the kernel cuts to 15 bytes.
  case gnome = "gnome-shell"
  case plasma = "kwin_wayland"
  case sway, niri
  case hyprland = "Hyprland"
  case xorg = "Xorg"
  /// linux-3-finger-drag, which drags with three fingers as libinput can.
  case threeFingerDrag = "linux-3-finger-"

  /// Returns the desktops that run on this machine.
  static func running(among processes: [RunningProcess]) -> [DesktopAdvice] {
    allCases.filter { processes.map(\.name).contains($0.rawValue) }
  }

  /// Returns what the profile's gestures take from this desktop's vertical swipes, or nil if they take nothing. If the
  /// desktop may have no other swipe to spare, the note offers `after_rest` for the drag that is in the way.
  func swipeNote(for profile: Profile) -> Finding? {
    guard profile.suppress != false else { return nil }
    let taking = profile.bindings.filter {
      $0.isEnabled && $0.desktopSwipe != nil && $0.kind.axis == .vertical
    }
    .sorted { $0.fingers < $1.fingers }
    let fingers = taking.map(\.fingers)
    guard let (text, isWorthSharing) = cost(ofThree: fingers.contains(3), four: fingers.contains(4)) else {
      return nil
    }
    var note = Finding(level: .note, topic: .desktop, text: text)
    if isWorthSharing, let drag = taking.first(where: { $0.kind == .drag(.vertical) }) {
      note.text +=
        ". With after_rest, \(drag.name) takes only fingers that rest first, and leaves a brisk swipe alone"
      note.offer = "gesture.\(drag.name).after_rest"
    }
    return note
  }

  /// Returns what the user must do for a setting to reach the clone of the named device, or nil if nothing.
  func settingsNote(forDevice name: String, hasLuaConfig: Bool) -> String? {
    switch self {
    case .hyprland where !hasLuaConfig:
      let name = HyprlandDeviceName(forKernelName: name).first
      return "a device block for \(name) in hyprland.conf does not reach gestured's copy of that device; "
        + "repeat the block for \(name)-1"
    case .xorg:
      return
        "xinput refuses the name \(name), which the device shares with gestured's copy; in a script, give either "
        + "one's id from xinput list, and the agent applies the setting to both"
    default: return nil
    }
  }

  private func cost(ofThree three: Bool, four: Bool) -> (text: String, isWorthSharing: Bool)? {
    switch (self, three, four) {
    case (.gnome, true, false):
      ("open GNOME's overview with four fingers, because a gesture takes three fingers up and down", false)
    case (.gnome, true, true):
      ("gestures take both three and four fingers up and down, so no swipe opens GNOME's overview", true)
    case (.plasma, _, true):
      (
        "Plasma opens its overview with four fingers up, and a gesture takes that swipe; give it other fingers",
        false
      )
    case (.plasma, true, false):
      ("four fingers open Plasma's overview; three fingers up and down no longer switch desktops", false)
    case (.niri, true, _):
      ("a gesture takes the three-finger swipe with which niri switches workspaces", true)
    case (.niri, false, true): ("a gesture takes the four-finger swipe that opens niri's overview", true)
    case (.sway, true, _), (.hyprland, true, _):
      (
        "if \(rawValue)'s config has a vertical three-finger swipe or libinput's three-finger drag, a gesture takes it",
        true
      )
    case (.threeFingerDrag, true, _): ("a gesture takes each three-finger drag that starts up or down", true)
    default: nil
    }
  }
}
