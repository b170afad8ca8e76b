import CEventCodes
import Config
import Wire

/// The reason why a key combination cannot be typed in the current keyboard layout.
enum ChordFault: Error {
  case unknownLayout
  case missingCharacter(Key)

  var reason: String {
    switch self {
    case .unknownLayout: "the keyboard layout is not known, and the system's is not US"
    case .missingCharacter(let key):
      "no key is known to type \"\(key.name)\" in the present keyboard layout, alone or with Shift"
    }
  }
}

extension Key {
  package init(_ key: KeyboardLayout.CharacterKey) { self.init(name: key.name, code: key.code) }
}

extension Chord {
  /// Returns the chord with each character replaced by the keys that type it. A nil `layout` means that the
  /// layout is unknown.
  func resolved(in layout: KeyboardLayout?) throws(ChordFault) -> Chord {
    guard keys.contains(where: { $0.character != nil }) else { return self }
    // The kernel reads the key after SysRq by its US position. A user's layout must not choose that command.
    guard let layout = keys.contains(where: { $0.code == KEY_SYSRQ }) ? .us : layout else {
      throw .unknownLayout
    }
    var resolved: [Key] = []
    for key in keys {
      guard let character = key.character else {
        resolved.append(key)
        continue
      }
      guard let keystroke = layout.keystrokes[character] else { throw .missingCharacter(key) }
      if keystroke.needsShift { resolved.append(.shift) }
      resolved.append(Key(keystroke.key))
    }
    return Chord(resolved)
  }
}

extension Action.Chords {
  /// Resolves the characters in the forward and reverse chords. `held` has only modifiers, so it needs no
  /// change.
  func resolved(in layout: KeyboardLayout?) throws(ChordFault) -> Action.Chords {
    var chords = self
    chords.forward = try forward.resolved(in: layout)
    chords.reverse = try reverse?.resolved(in: layout)
    return chords
  }
}
