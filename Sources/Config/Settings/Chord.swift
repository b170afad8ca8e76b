import CEventCodes

/// A key, button or wheel step of the virtual keyboard, or a character that stands for whichever key types it.
package struct Key: Hashable, Sendable {
  private static let modifiers = [
    KEY_LEFTCTRL, KEY_LEFTSHIFT, KEY_LEFTALT, KEY_LEFTMETA, KEY_RIGHTCTRL, KEY_RIGHTSHIFT, KEY_RIGHTALT,
    KEY_RIGHTMETA,
  ]

  package static let shift = Key(name: "KEY_LEFTSHIFT", code: KEY_LEFTSHIFT)

  package let name: String
  /// A key's or button's code, or a wheel's axis; 0 for a character.
  package let code: Int32
  /// The signed notch by which a wheel turns; 0 for a key or button.
  package let notch: Int32
  /// The ASCII code of a character. A keyboard layout must replace it by a key before it is pressed.
  package let character: UInt8?

  package init(name: String, code: Int32, notch: Int32 = 0) {
    self.name = name
    self.code = code
    self.notch = notch
    character = nil
  }

  init(character: UInt8) {
    name = String(Unicode.Scalar(character))
    code = 0
    notch = 0
    self.character = character
  }

  /// Whether this is a button or a wheel step, which only a mouse can send.
  package var needsMouse: Bool { isWheel || isButton }
  package var isWheel: Bool { notch != 0 }
  package var isButton: Bool { (BTN_LEFT...BTN_TASK).contains(code) }
  var isModifier: Bool { Self.modifiers.contains(code) }
}

/// A key combination, whose keys are pressed in order and released in reverse order.
package struct Chord: Equatable, Sendable {
  /// The maximum number of keys that a config may name in one chord. A layout may add Shift.
  package static let limit = 8
  package static let volumeUp = Chord([Key(name: "KEY_VOLUMEUP", code: KEY_VOLUMEUP)])
  package static let volumeDown = Chord([Key(name: "KEY_VOLUMEDOWN", code: KEY_VOLUMEDOWN)])

  package let keys: [Key]
  /// The names joined by `+`, kept ready so that a press allocates nothing.
  package let text: String

  /// Creates a chord. A key that is named twice is pressed once.
  package init(_ keys: [Key]) {
    self.keys = keys.reduce(into: []) { unique, key in
      if !unique.contains(where: { ($0.code, $0.notch, $0.character) == (key.code, key.notch, key.character) }
      ) {
        unique.append(key)
      }
    }
    text = self.keys.map(\.name).joined(separator: "+")
  }

  package var isClick: Bool { keys.contains { $0.isButton } }
}
