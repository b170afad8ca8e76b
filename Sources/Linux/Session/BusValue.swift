import CLinux

/// A D-Bus value. A value that is read has its variant wrapper removed, and both `i` and `u` integers become
/// `int`.
package enum BusValue: Equatable {
  case text(String)
  case int(Int)
  case unsigned(UInt32)
  case double(Double)
  case flag(Bool)
  /// A variant wrapper, which is used only for sending.
  indirect case variant(BusValue)
  /// An array or a struct. A list is sent as an array of strings, and is used for empty arrays.
  case list([BusValue])
  /// An array whose items have the given signature, which is used only for sending.
  case array(of: String, [BusValue])
  /// A struct, which is used only for sending.
  case structure([BusValue])
  /// A dictionary, which is sent as `a{sv}`.
  case dictionary([String: BusValue])

  package var text: String? { if case .text(let text) = self { text } else { nil } }
  package var int: Int? { if case .int(let number) = self { number } else { nil } }
  package var double: Double? { if case .double(let number) = self { number } else { nil } }
  package var list: [BusValue] { if case .list(let items) = self { items } else { [] } }

  package subscript(key: String) -> BusValue? {
    if case .dictionary(let entries) = self { entries[key] } else { nil }
  }

  private var signature: String {
    switch self {
    case .text: "s"
    case .int: "i"
    case .unsigned: "u"
    case .double: "d"
    case .flag: "b"
    case .variant: "v"
    case .list: "as"
    case .array(let item, _): "a" + item
    case .structure(let members): "(\(members.map(\.signature).joined()))"
    case .dictionary: "a{sv}"
    }
  }

  func append(to message: OpaquePointer) {
    func basic<Word: BitwiseCopyable>(_ word: Word) {
      withUnsafePointer(to: word) { _ = sd_bus_message_append_basic(message, signature.utf8CString[0], $0) }
    }
    func container(_ type: Unicode.Scalar, _ contents: String, _ fill: () -> Void) {
      sd_bus_message_open_container(message, CChar(type.value), contents)
      fill()
      sd_bus_message_close_container(message)
    }
    switch self {
    case .text(let text): sd_bus_message_append_basic(message, signature.utf8CString[0], text)
    case .int(let number): basic(Int32(clamping: number))
    case .unsigned(let number): basic(number)
    case .double(let number): basic(number)
    case .variant(let value): container("v", value.signature) { value.append(to: message) }
    case .flag(let flag): basic(Int32(flag ? 1 : 0))
    case .list(let items): BusValue.array(of: "s", items).append(to: message)
    case .array(let type, let items): container("a", type) { for item in items { item.append(to: message) } }
    case .structure(let members):
      container("r", members.map(\.signature).joined()) {
        for member in members { member.append(to: message) }
      }
    case .dictionary(let entries):
      container("a", "{sv}") {
        for (key, value) in entries {
          container("e", "sv") {
            BusValue.text(key).append(to: message)
            BusValue.variant(value).append(to: message)
          }
        }
      }
    }
  }

  /// Reads the values up to the end of the message, or of the container that is being read.
  static func readAll(from message: OpaquePointer) -> [BusValue] {
    var values: [BusValue] = []
    var (type, contents): (CChar, UnsafePointer<CChar>?) = (0, nil)
    while sd_bus_message_peek_type(message, &type, &contents) > 0 {
      let letter = Unicode.Scalar(UInt8(truncatingIfNeeded: type))
      guard let signature = String(nullable: contents) else {
        var word: UInt64 = 0
        guard sd_bus_message_read_basic(message, type, &word) > 0 else { break }
        values.append(withUnsafeBytes(of: word) { BusValue(letter, $0) })
        continue
      }
      guard sd_bus_message_enter_container(message, type, contents) > 0 else { break }
      let members = readAll(from: message)
      sd_bus_message_exit_container(message)
      if letter == "a", signature.hasPrefix("{") {
        let entries = members.compactMap { entry in
          entry.list.first?.text.map { ($0, entry.list.last ?? entry) }
        }
        values.append(.dictionary(Dictionary(entries) { first, _ in first }))
      } else {
        values += letter == "v" ? members : [.list(members)]
      }
    }
    return values
  }

  /// Converts a basic D-Bus value. A type that gestured does not use becomes an empty list.
  private init(_ type: Unicode.Scalar, _ word: UnsafeRawBufferPointer) {
    self =
      switch type {
      case "s", "o", "g": .text(String(nullable: word.load(as: UnsafePointer<CChar>?.self)) ?? "")
      case "b": .flag(word.load(as: Int32.self) != 0)
      case "d": .double(word.load(as: Double.self))
      case "i": .int(Int(word.load(as: Int32.self)))
      case "u": .int(Int(clamping: word.load(as: UInt32.self)))
      default: .list([])
      }
  }
}
