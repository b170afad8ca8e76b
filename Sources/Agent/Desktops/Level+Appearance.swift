import Lights
import Wire

extension Level {
  var isKeyboard: Bool { light == Light.Kind.keyboard.rawValue }

  /// The level as a share of its range, from 0 to 1.
  var fraction: Double { min(Double(value) / Double(maximum), 1) }

  var title: String { isVolume ? "Volume" : isKeyboard ? "Keyboard light" : "Brightness" }

  /// The name of the indicator's icon. The volume has one icon for each third of its range, as in GNOME
  /// Shell.
  var icon: String {
    guard isVolume else { return isKeyboard ? "keyboard-brightness-symbolic" : "display-brightness-symbolic" }
    return
      "audio-volume-\(value == 0 ? "muted" : percent <= 33 ? "low" : percent <= 66 ? "medium" : "high")-symbolic"
  }
}
