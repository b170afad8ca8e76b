import CEventCodes

/// Keys that are down together, judged for whether a personal gesture may have a part in pressing them. The kernel and
/// logind act on some chords with root's powers, whichever desktop runs.
package struct PressedKeys {
  /// The groups of keys that the forbidden chords are made of.
  private struct Groups: OptionSet {
    let rawValue: UInt16

    static let ctrl = Groups(rawValue: 1 << 0)
    static let alt = Groups(rawValue: 1 << 1)
    static let shift = Groups(rawValue: 1 << 2)
    static let delete = Groups(rawValue: 1 << 3)
    static let function = Groups(rawValue: 1 << 4)
    static let escape = Groups(rawValue: 1 << 5)
    static let backspace = Groups(rawValue: 1 << 6)
    static let systemRequest = Groups(rawValue: 1 << 7)
    static let power = Groups(rawValue: 1 << 8)
  }

  private var groups: Groups = []

  package init() {}

  package mutating func add(_ chord: Chord) {
    for key in chord.keys where !key.isWheel {
      switch key.code {
      case KEY_LEFTCTRL, KEY_RIGHTCTRL: groups.insert(.ctrl)
      case KEY_LEFTALT, KEY_RIGHTALT: groups.insert(.alt)
      case KEY_LEFTSHIFT, KEY_RIGHTSHIFT: groups.insert(.shift)
      // The kernel's keymap takes the keypad's dot for Delete.
      case KEY_DELETE, KEY_KPDOT: groups.insert(.delete)
      case KEY_F1...KEY_F10, KEY_F11, KEY_F12: groups.insert(.function)
      case KEY_ESC: groups.insert(.escape)
      case KEY_BACKSPACE: groups.insert(.backspace)
      case KEY_SYSRQ: groups.insert(.systemRequest)
      case KEY_POWER, KEY_POWER2, KEY_RESTART, KEY_SLEEP, KEY_SUSPEND: groups.insert(.power)
      default: break
      }
    }
  }

  /// The name of the forbidden chord that the keys include, or nil if they include none.
  package var forbiddenChord: String? {
    if groups.contains(.systemRequest) { return "SysRq, which is also the key called Print" }
    if groups.contains(.power) { return "a power or sleep key" }
    guard groups.contains(.ctrl), groups.contains(.alt) else { return nil }
    if groups.contains(.delete) { return "Ctrl+Alt+Delete" }
    if groups.contains(.backspace) { return "Ctrl+Alt+Backspace, which can end an X server" }
    // From systemd 257 on, Ctrl+Alt+Shift+Esc switches to the login screen.
    let switches = groups.contains(.function) || groups.contains(.shift) && groups.contains(.escape)
    return switches ? "a switch to another console" : nil
  }
}
