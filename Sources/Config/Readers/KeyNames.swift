import CEventCodes
import Text

/// Looks up keys by the names that a config may use: the kernel's names, with or without `KEY_`, and X keysym
/// names, as xdotool and sway take them. Letter case, `_` and `-` are ignored. A `KEY_` name is always a
/// position on the keyboard, while any other name for a letter, a digit or a punctuation mark means that
/// character.
struct KeyNames {
  /// The aliases of each kernel key name. An X name means the key that xkeyboard-config gives that name,
  /// which for `Print`, `Menu` and `Next` is not the kernel's key of the same name.
  private static let aliases: KeyValuePairs<String, String> = [
    "LEFTCTRL": "ctrl control Control_L", "RIGHTCTRL": "Control_R",
    "LEFTSHIFT": "shift Shift_L", "RIGHTSHIFT": "Shift_R",
    "LEFTALT": "alt Alt_L mod1", "RIGHTALT": "altgr Alt_R ISO_Level3_Shift",
    "LEFTMETA": "super meta win windows logo cmd mod4 Super_L Meta_L", "RIGHTMETA": "Super_R Meta_R",
    "ENTER": "Return", "ESC": "Escape", "DELETE": "del", "INSERT": "ins", "SYSRQ": "Print PrintScreen PrtSc",
    "COMPOSE": "Menu", "PAGEUP": "Prior PgUp", "PAGEDOWN": "Next PgDn PgDown",
    "KPPLUS": "+ plus KP_Add", "KPMINUS": "KP_Subtract", "KPASTERISK": "KP_Multiply",
    "KPSLASH": "KP_Divide", "KPDOT": "KP_Decimal",
    "MUTE": "XF86AudioMute", "VOLUMEUP": "XF86AudioRaiseVolume", "VOLUMEDOWN": "XF86AudioLowerVolume",
    // X11 cannot carry the code of KEY_MICMUTE, so keyboards send F20 for it.
    "F20": "XF86AudioMicMute", "PLAYPAUSE": "XF86AudioPlay", "PAUSECD": "XF86AudioPause",
    "STOPCD": "XF86AudioStop", "NEXTSONG": "XF86AudioNext", "PREVIOUSSONG": "XF86AudioPrev",
    "REWIND": "XF86AudioRewind", "FASTFORWARD": "XF86AudioForward", "RECORD": "XF86AudioRecord",
    "MEDIA": "XF86AudioMedia", "BRIGHTNESSUP": "XF86MonBrightnessUp",
    "BRIGHTNESSDOWN": "XF86MonBrightnessDown", "KBDILLUMUP": "XF86KbdBrightnessUp",
    "KBDILLUMDOWN": "XF86KbdBrightnessDown", "KBDILLUMTOGGLE": "XF86KbdLightOnOff",
    "SWITCHVIDEOMODE": "XF86Display", "COFFEE": "XF86ScreenSaver", "POWER": "XF86PowerOff",
    "CALC": "XF86Calculator", "FILE": "XF86Explorer", "COMPUTER": "XF86MyComputer", "CONFIG": "XF86Tools",
    "REFRESH": "XF86Reload", "EJECTCD": "XF86Eject", "BOOKMARKS": "XF86Favorites", "SCALE": "XF86LaunchA",
    "ALL_APPLICATIONS": "XF86LaunchB", "PROG1": "XF86Launch1", "PROG2": "XF86Launch2", "PROG3": "XF86Launch3",
    "PROG4": "XF86Launch4",
  ]

  /// The names of each punctuation mark: X's names, and then any of the kernel's. `+` means the keypad's key,
  /// which every layout has.
  private static let punctuation: KeyValuePairs<Unicode.Scalar, String> = [
    "-": "minus", "=": "equal equals", "[": "bracketleft leftbrace", "]": "bracketright rightbrace",
    ";": "semicolon", "'": "apostrophe", "`": "grave", "\\": "backslash", ",": "comma", ".": "period dot",
    "/": "slash", "!": "exclam", "@": "at", "#": "numbersign", "$": "dollar", "%": "percent",
    "^": "asciicircum", "&": "ampersand", "*": "asterisk", "(": "parenleft", ")": "parenright",
    "_": "underscore", "{": "braceleft", "}": "braceright", ":": "colon", "\"": "quotedbl", "~": "asciitilde",
    "|": "bar", "<": "less", ">": "greater", "?": "question",
  ]

  /// The mouse's buttons and wheel, with their other names.
  private static let mouse: [(key: Key, aliases: String)] = [
    (Key(name: "BTN_LEFT", code: BTN_LEFT), "left-click click"),
    (Key(name: "BTN_RIGHT", code: BTN_RIGHT), "right-click"),
    (Key(name: "BTN_MIDDLE", code: BTN_MIDDLE), "middle-click"),
    (Key(name: "BTN_SIDE", code: BTN_SIDE), "back-click"),
    (Key(name: "BTN_EXTRA", code: BTN_EXTRA), "forward-click"),
    (Key(name: "BTN_FORWARD", code: BTN_FORWARD), ""), (Key(name: "BTN_BACK", code: BTN_BACK), ""),
    (Key(name: "BTN_TASK", code: BTN_TASK), ""),
    (Key(name: "WHEEL_UP", code: REL_WHEEL, notch: 1), "wheel-up"),
    (Key(name: "WHEEL_DOWN", code: REL_WHEEL, notch: -1), "wheel-down"),
    (Key(name: "WHEEL_LEFT", code: REL_HWHEEL, notch: -1), "wheel-left"),
    (Key(name: "WHEEL_RIGHT", code: REL_HWHEEL, notch: 1), "wheel-right"),
  ]

  private var keys: [String: Key] = [:]
  /// Every name in its usual spelling, for suggestions in error messages.
  private var spellings: [String] = []

  /// Builds the table of names. `codes` gives the code of each `KEY_` name.
  init(_ codes: [String: Int32]) {
    let kernel = codes.sorted { $0.key < $1.key }.map { Key(name: $0.key, code: $0.value) }
    for scalar in "abcdefghijklmnopqrstuvwxyz0123456789".unicodeScalars {
      add(Key(character: UInt8(ascii: scalar)), as: "\(scalar)")
    }
    for (scalar, names) in Self.punctuation {
      add(Key(character: UInt8(ascii: scalar)), as: "\(scalar) \(names)")
    }
    for (name, aliases) in Self.aliases {
      if let code = codes["KEY_" + name] { add(Key(name: "KEY_" + name, code: code), as: aliases) }
    }
    for (key, aliases) in Self.mouse { add(key, as: aliases + " " + key.name) }
    for key in kernel { add(key, as: "\(key.name) \(key.name.dropFirst("KEY_".count).lowercased())") }
  }

  /// Splits a text such as `ctrl+alt+Right` into key names. A `+` where a name is expected means the plus
  /// key.
  static func names(in text: String) -> [String] {
    var names = [""]
    for character in text where !character.isWhitespace || !names[names.count - 1].isEmpty {
      if character == "+", !names[names.count - 1].isEmpty {
        names.append("")
      } else {
        names[names.count - 1].append(character)
      }
    }
    return names.map { $0.split(whereSeparator: \.isWhitespace).joined(separator: " ") }
  }

  /// Returns the key with this name. An `XF86` name that has no alias is looked up as the kernel's name of
  /// the same spelling.
  subscript(name: String) -> Key? {
    let folded = Self.fold(name)
    return keys[folded] ?? (folded.hasPrefix("xf86") ? keys["key" + folded.dropFirst("xf86".count)] : nil)
  }

  /// Returns advice on what to write in place of an unknown name, as the end of an error message.
  func remedy(for name: String) -> String {
    let parts = name.split { $0 == "-" || $0 == " " }.map(String.init)
    if parts.count > 1, self[parts[0]]?.isModifier == true, parts.allSatisfy({ self[$0] != nil }) {
      return "; join the keys of one chord with +, as in \"\(parts.joined(separator: "+").prefix(60))\""
    }
    let hint = name.count > 2 ? suggestion(for: name, among: spellings) : ""
    return hint.isEmpty
      ? "; name a key or an ASCII character, as in \"ctrl+alt+Right\", or use a KEY_ name from linux/input-event-codes.h"
      : hint
  }

  private static func fold(_ name: String) -> String {
    name.count == 1 ? name.lowercased() : name.lowercased().filter { $0 != "_" && $0 != "-" }
  }

  /// Registers space-separated names for a key. A name that is already registered keeps its earlier key.
  private mutating func add(_ key: Key, as names: String) {
    for name in names.split(separator: " ").map(String.init) where keys[Self.fold(name)] == nil {
      keys[Self.fold(name)] = key
      spellings.append(name)
    }
  }
}
