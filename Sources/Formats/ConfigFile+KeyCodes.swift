import CLinux
import Linux

extension ConfigFile {
  /// The evdev code of each key that a binding may press, by its `KEY_` name.
  static var keyCodes: [String: Int32] {
    var codes: [String: Int32] = [:]
    for code in 1..<KEY_MAX {
      if let name = String(nullable: libevdev_event_code_get_name(UInt32(EV_KEY), UInt32(code))),
        name.hasPrefix("KEY_")
      {
        codes[name] = code
      }
    }
    // libevdev returns only one name for each code, but it can look up the kernel's aliases by name.
    for alias in [
      "KEY_SCREENLOCK", "KEY_DIRECTION", "KEY_DASHBOARD", "KEY_ZOOM", "KEY_SCREEN", "KEY_BRIGHTNESS_TOGGLE",
    ] {
      let code = libevdev_event_code_from_name(UInt32(EV_KEY), alias)
      if code > 0 { codes[alias] = code }
    }
    return codes
  }
}
