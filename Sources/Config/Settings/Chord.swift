/// A key of the virtual keyboard.
package struct Key: Hashable, Sendable {
  package let name: String
  package let code: UInt16
}

/// Keys that are pressed in order, and released in reverse.
package struct Chord: Equatable, Sendable {
  package static let volumeUp = Chord([Key(name: "KEY_VOLUMEUP", code: 115)])
  package static let volumeDown = Chord([Key(name: "KEY_VOLUMEDOWN", code: 114)])

  package let keys: [Key]
  /// The names joined by `+`, kept ready so that a press allocates nothing.
  package let text: String

  init(_ keys: [Key]) {
    self.keys = keys
    text = keys.map(\.name).joined(separator: "+")
  }
}
