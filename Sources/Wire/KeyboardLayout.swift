import CEventCodes

/// A map from each character to the key that types it.
///
/// The agent reports its user's layout, so the service does not trust the map. The map can hold only keys
/// that type characters, with or without Shift, and never a modifier, a function key, SysRq or the power key.
package struct KeyboardLayout: Equatable, Sendable {
  /// A key that types characters.
  package struct CharacterKey: Hashable, Sendable {
    /// The key's code in `linux/input-event-codes.h`. `name` is the key's name in the same header.
    package let code: Int32
    package let name: String

    package var isInNumberRow: Bool { (KEY_1...KEY_EQUAL).contains(code) }
  }

  /// The key, with or without Shift, that types one character.
  package struct Keystroke: Equatable, Sendable {
    package let key: CharacterKey
    package let needsShift: Bool

    package init(_ key: CharacterKey, needsShift: Bool) {
      self.key = key
      self.needsShift = needsShift
    }
  }

  /// Runs of keys with consecutive codes, and the characters that the keys type on a US keyboard without and
  /// with Shift. Letters in a key chord are case-insensitive, so a space stands in place of each capital.
  private static let runs: [(firstCode: Int32, names: String, plain: String, shifted: String)] = [
    (KEY_1, "1 2 3 4 5 6 7 8 9 0 MINUS EQUAL", "1234567890-=", "!@#$%^&*()_+"),
    (KEY_Q, "Q W E R T Y U I O P LEFTBRACE RIGHTBRACE", "qwertyuiop[]", "          {}"),
    (KEY_A, "A S D F G H J K L SEMICOLON APOSTROPHE GRAVE", "asdfghjkl;'`", "         :\"~"),
    (KEY_BACKSLASH, "BACKSLASH Z X C V B N M COMMA DOT SLASH", "\\zxcvbnm,./", "|       <>?"),
  ]

  /// The keys that a US keyboard has.
  package static let commonKeys: [CharacterKey] = runs.flatMap { run in
    zip(run.firstCode..., run.names.split(separator: " ")).map { CharacterKey(code: $0, name: "KEY_" + $1) }
  }

  /// The additional keys of European, Brazilian and Japanese keyboards.
  package static let regionalKeys = [
    CharacterKey(code: KEY_102ND, name: "KEY_102ND"), CharacterKey(code: KEY_RO, name: "KEY_RO"),
    CharacterKey(code: KEY_YEN, name: "KEY_YEN"),
  ]

  package static let keys = commonKeys + regionalKeys

  package static let us: KeyboardLayout = {
    var layout = KeyboardLayout()
    for (key, (plain, shifted)) in zip(commonKeys, runs.flatMap { zip($0.plain.utf8, $0.shifted.utf8) }) {
      layout.add(plain, typedBy: Keystroke(key, needsShift: false))
      layout.add(shifted, typedBy: Keystroke(key, needsShift: true))
    }
    return layout
  }()

  /// The keystroke for each character, keyed by the character's ASCII code.
  package private(set) var keystrokes: [UInt8: Keystroke] = [:]

  /// Creates a layout in which no character is known.
  package init() {}

  /// Parses the words of the agent's `layout` line, such as `a=16` and `1=shift+2`. A word is skipped unless
  /// its key is in `keys`.
  init(words: [ArraySlice<UInt8>]) {
    let shift = Array("shift+".utf8)
    for word in words {
      guard let character = word.first, word.dropFirst().first == UInt8(ascii: "=") else { continue }
      let needsShift = word.dropFirst(2).starts(with: shift)
      let code = Int32(String(decoding: word.dropFirst(2 + (needsShift ? shift.count : 0)), as: UTF8.self))
      guard let key = Self.keys.first(where: { $0.code == code }) else { continue }
      add(character, typedBy: Keystroke(key, needsShift: needsShift))
    }
  }

  /// The layout, encoded as the words of the agent's `layout` line.
  var words: [String] {
    keystrokes.sorted { $0.key < $1.key }.map {
      "\(Unicode.Scalar($0))=\($1.needsShift ? "shift+" : "")\($1.key.code)"
    }
  }

  /// Keeps the first keystroke for each visible ASCII character other than a capital, and ignores the rest.
  package mutating func add(_ character: UInt8, typedBy keystroke: Keystroke) {
    guard (UInt8(ascii: "!")...UInt8(ascii: "~")).contains(character),
      !(UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(character), keystrokes[character] == nil
    else { return }
    keystrokes[character] = keystroke
  }

  /// Returns a layout of the characters that both layouts type with the same keystroke.
  package func intersection(_ other: KeyboardLayout) -> KeyboardLayout {
    var common = self
    common.keystrokes = keystrokes.filter { other.keystrokes[$0.key] == $0.value }
    return common
  }
}
