import CXkb
import Linux
import Wire

/// A compiled libxkbcommon keymap, which holds one or more keyboard layouts.
package final class Keymap {
  /// The offset from a kernel key code to the XKB key code of the same key.
  private static let codeOffset: UInt32 = 8
  /// The maximum size in bytes of xkeyboard-config's list of layouts. The list has about 50,000 bytes.
  private static let listLimit = 1 << 20

  private let handle: OpaquePointer

  /// Creates a keymap by calling `compile` with a new XKB context, and returns nil if compiling fails.
  init?(_ compile: (OpaquePointer) -> OpaquePointer?) {
    guard let context = xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES) else { return nil }
    defer { xkb_context_unref(context) }
    guard let handle = compile(context) else { return nil }
    self.handle = handle
  }

  /// Compiles a keymap from xkeyboard-config's names. Each argument is a comma-separated list, such as
  /// `us,ru` and `dvorak,`.
  package convenience init?(layouts: String, variants: String = "") {
    self.init { Self.compile(layouts: layouts, variants: variants, in: $0) }
  }

  /// Compiles the xkeyboard-config layout that has this display name, such as `English (Dvorak)`.
  convenience init?(layoutNamed name: String) {
    self.init { context in
      let lists = (0..<xkb_context_num_include_paths(context)).compactMap { index in
        String(nullable: xkb_context_include_path_get(context, index)).flatMap {
          try? Files.read($0 + "/rules/evdev.lst", limit: Self.listLimit)
        }
      }
      return Self.find(name, in: String(decoding: lists.joined(), as: UTF8.self)).flatMap {
        Self.compile(layouts: $0.layout, variants: $0.variant, in: context)
      }
    }
  }

  deinit { xkb_keymap_unref(handle) }

  /// The display names of the layouts, in the keymap's order.
  var names: [String] {
    (0..<xkb_keymap_num_layouts(handle)).map {
      String(nullable: xkb_keymap_layout_get_name(handle, $0)) ?? ""
    }
  }

  /// Returns the keys to press while the layout with this index is active. An index past the last layout
  /// wraps around, as in XKB.
  ///
  /// Under a layout that has no Latin letters, such as Russian, applications match a shortcut by the keymap's
  /// first Latin layout, or else by the US layout. So characters that the active layout lacks take their keys
  /// from that Latin layout.
  package func layout(at index: Int) -> KeyboardLayout {
    let all = names.indices.map(typedCharacters)
    guard !all.isEmpty, index >= 0 else { return KeyboardLayout() }
    var layout = all[index % all.count]
    let isLatin = { (layout: KeyboardLayout) in layout.keystrokes[UInt8(ascii: "a")] != nil }
    guard !isLatin(layout) else { return layout }
    let taken = Array(layout.keystrokes.values)
    for (character, keystroke) in (all.first(where: isLatin) ?? .us).keystrokes {
      // A punctuation mark stays unknown if its key types another mark in the active layout. A letter keeps
      // its key regardless, as on the real keyboard: Dvorak's z is on the key of Russian's full stop.
      let isLetter = (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(character)
      if isLetter || !taken.contains(keystroke) { layout.add(character, typedBy: keystroke) }
    }
    return layout
  }

  /// The keystrokes that are the same in every layout, and so are correct whichever layout is active.
  package var commonLayout: KeyboardLayout {
    names.indices.dropFirst().reduce(layout(at: 0)) { $0.intersection(layout(at: $1)) }
  }

  /// Returns the characters that one layout types. If a character can be typed in two ways, a key that every
  /// keyboard has is preferred, and then the keystroke without Shift.
  private func typedCharacters(at index: Int) -> KeyboardLayout {
    var layout = KeyboardLayout()
    guard let state = xkb_state_new(handle) else { return layout }
    defer { xkb_state_unref(state) }
    let shift: xkb_mod_mask_t = 1 << xkb_keymap_mod_get_index(handle, XKB_MOD_NAME_SHIFT)
    for keys in [KeyboardLayout.commonKeys, KeyboardLayout.regionalKeys] {
      for needsShift in [false, true] {
        xkb_state_update_mask(state, needsShift ? shift : 0, 0, 0, 0, 0, xkb_layout_index_t(index))
        for key in keys {
          let scalar = xkb_state_key_get_utf32(state, UInt32(key.code) + Self.codeOffset)
          guard let character = UInt8(exactly: scalar) else { continue }
          layout.add(character, typedBy: KeyboardLayout.Keystroke(key, needsShift: needsShift))
        }
      }
    }
    return layout
  }

  private static func compile(layouts: String, variants: String, in context: OpaquePointer) -> OpaquePointer?
  {
    layouts.withCString { layout in
      variants.withCString { variant in
        var names = xkb_rule_names(rules: nil, model: nil, layout: layout, variant: variant, options: nil)
        return xkb_keymap_new_from_names(context, &names, XKB_KEYMAP_COMPILE_NO_FLAGS)
      }
    }
  }

  /// Looks up a display name in the text of `evdev.lst`. That list has lines such as `fr French` under
  /// `! layout`, and `dvorak us: English (Dvorak)` under `! variant`.
  private static func find(_ name: String, in list: String) -> (layout: String, variant: String)? {
    let wanted = name.split(separator: " ")
    var section: Substring?
    for words in list.utf8.split(separator: UInt8(ascii: "\n")).map({ Substring($0).split(separator: " ") }) {
      if words.first == "!" {
        section = words.last
      } else if section == "layout", words.count > 1, words.dropFirst().elementsEqual(wanted) {
        return (String(words[0]), "")
      } else if section == "variant", words.count > 2, words.dropFirst(2).elementsEqual(wanted) {
        return (String(words[1].dropLast()), String(words[0]))
      }
    }
    return nil
  }
}
