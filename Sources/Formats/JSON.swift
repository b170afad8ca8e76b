import CLinux

/// A JSON value, parsed with the jansson library.
package enum JSON: Equatable, Sendable {
  case null
  case flag(Bool)
  case number(Double)
  case text(String)
  case list([JSON])
  case object([String: JSON])

  /// Parses JSON text. Fails unless the bytes are exactly one object or array.
  package init?(_ bytes: some Collection<UInt8>) {
    let flags = Int(JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL)
    guard let root = json_loadb(bytes.map(CChar.init(truncatingIfNeeded:)), bytes.count, flags, nil) else {
      return nil
    }
    defer { json_delete(root) }
    self.init(root)
  }

  private init(_ value: UnsafeMutablePointer<json_t>) {
    switch value.pointee.type {
    case JSON_TRUE, JSON_FALSE: self = .flag(value.pointee.type == JSON_TRUE)
    case JSON_REAL: self = .number(json_real_value(value))
    case JSON_STRING:
      let bytes = UnsafeRawBufferPointer(start: json_string_value(value), count: json_string_length(value))
      self = .text(String(decoding: bytes, as: UTF8.self))
    case JSON_ARRAY: self = .list((0..<json_array_size(value)).map { JSON(json_array_get(value, $0)) })
    case JSON_OBJECT:
      var members: [String: JSON] = [:]
      var member = json_object_iter(value)
      while member != nil {
        members[String(cString: json_object_iter_key(member))] = JSON(json_object_iter_value(member))
        member = json_object_iter_next(value, member)
      }
      self = .object(members)
    default: self = .null
    }
  }

  /// The member of an object with this key, or `null` if there is no such member.
  package subscript(key: String) -> JSON {
    if case .object(let members) = self { members[key] ?? .null } else { .null }
  }

  /// The elements of an array. Any other value has no elements.
  package var items: [JSON] { if case .list(let items) = self { items } else { [] } }
  package var text: String? { if case .text(let text) = self { text } else { nil } }
  package var number: Double? { if case .number(let number) = self { number } else { nil } }
  /// The value as an integer. Only integers that fit in 32 bits are accepted, so that no product of two can
  /// overflow.
  package var whole: Int? { number.flatMap(Int32.init(exactly:)).map(Int.init) }
}
