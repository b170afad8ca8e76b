/// A key, button or wheel step of the virtual keyboard.
package struct Key: Hashable, Sendable {
  /// `BTN_LEFT` to `BTN_TASK`.
  private static let buttons: ClosedRange<UInt16> = 0x110...0x117
  /// Ctrl, Shift, Alt and Meta, on the left and on the right.
  private static let modifiers: [UInt16] = [29, 42, 56, 125, 97, 54, 100, 126]

  package let name: String
  /// A key's or button's code, or a wheel's axis.
  package let code: UInt16
  /// The signed notch by which a wheel turns; 0 for a key or button.
  package var notch: Int32 = 0

  package var isWheel: Bool { notch != 0 }
  package var isButton: Bool { Self.buttons.contains(code) }
  var isModifier: Bool { Self.modifiers.contains(code) }
}

/// Keys that are pressed in order, and released in reverse.
package struct Chord: Equatable, Sendable {
  /// The most keys in one.
  package static let limit = 8
  package static let volumeUp = Chord([Key(name: "KEY_VOLUMEUP", code: 115)])
  package static let volumeDown = Chord([Key(name: "KEY_VOLUMEDOWN", code: 114)])

  package let keys: [Key]
  /// The names joined by `+`, kept ready so that a press allocates nothing.
  package let text: String

  init(_ keys: [Key]) {
    self.keys = keys
    text = keys.map(\.name).joined(separator: "+")
  }

  package var isClick: Bool { keys.contains { $0.isButton } }
}
