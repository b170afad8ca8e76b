import CToml

/// Parses `text` with toml++, and calls `visit` with each item in turn. An item's pointers are valid only
/// during that call.
func walkTOML(_ text: String, _ visit: (toml_item) -> Void) {
  withoutActuallyEscaping(visit) { visit in
    var visit = visit
    withUnsafeMutablePointer(to: &visit) { context in
      toml_walk(
        text, text.utf8.count,
        { item, context in
          if let item { context?.assumingMemoryBound(to: ((toml_item) -> Void).self).pointee(item.pointee) }
        }, context)
    }
  }
}

/// Converts a file's bytes to text that toml++ accepts, without changing any line or column number.
func tomlText(of bytes: [UInt8]) -> String {
  // Repairing invalid UTF-8 lets a Latin-1 accent pass in a comment. In a key or value, the tree builder
  // refuses the replacement character.
  let text = String(decoding: bytes, as: UTF8.self)
  // TOML does not allow a lone CR, with which old Macs end their lines.
  return bytes.contains(UInt8(ascii: "\n")) ? text : String(text.map { $0 == "\r" ? "\n" : $0 })
}
