/// A key, button or wheel step of the virtual keyboard, or a character that stands for whichever key types it.
package struct Key: Hashable, Sendable {
  /// The codes of the mouse buttons, from `BTN_LEFT` to `BTN_TASK`.
  private static let buttons: ClosedRange<UInt16> = 0x110...0x117
  /// The codes of Ctrl, Shift, Alt and Meta, on the left and on the right.
  private static let modifiers: [UInt16] = [29, 42, 56, 125, 97, 54, 100, 126]

  package static let shift = Key(name: "KEY_LEFTSHIFT", code: 42)

  package let name: String
  /// A key's or button's code, or a wheel's axis; 0 for a character.
  package let code: UInt16
  /// The signed notch by which a wheel turns; 0 for a key or button.
  package let notch: Int32
  /// The ASCII code of a character. A keyboard layout must replace it by a key before it is pressed.
  package let character: UInt8?

  package init(name: String, code: UInt16, notch: Int32 = 0) {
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
  package var isButton: Bool { Self.buttons.contains(code) }
  var isModifier: Bool { Self.modifiers.contains(code) }
}

/// A key combination, whose keys are pressed in order and released in reverse order.
package struct Chord: Equatable, Sendable {
  /// The maximum number of keys that a config may name in one chord. A layout may add Shift.
  package static let limit = 8
  package static let volumeUp = Chord([Key(name: "KEY_VOLUMEUP", code: 115)])
  package static let volumeDown = Chord([Key(name: "KEY_VOLUMEDOWN", code: 114)])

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
