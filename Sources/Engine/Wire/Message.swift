import Multitouch

/// One JSON line, read back. Numbers and truth values are kept as their text.
package struct Message: Equatable, Sendable {
  /// The line itself.
  package let json: String
  private var fields: [String: String] = [:]

  package var event: String { self["event"] }

  /// Empty for a field that is not there.
  package subscript(key: String) -> String { fields[key] ?? "" }

  /// Reads a flat object as `JSONObject` writes it; nil for anything else.
  package init?(_ line: some Collection<UInt8>) {
    json = String(decoding: line.prefix { $0 != UInt8(ascii: "\n") }, as: UTF8.self)
    var rest = ArraySlice(line)
    guard rest.popFirst() == UInt8(ascii: "{") else { return nil }
    repeat {
      guard let key = Self.text(from: &rest), rest.popFirst() == UInt8(ascii: ":") else { return nil }
      if rest.first == UInt8(ascii: "\"") {
        guard let text = Self.text(from: &rest) else { return nil }
        fields[key] = text
      } else {
        let word = rest.prefix { $0 != UInt8(ascii: ",") && $0 != UInt8(ascii: "}") }
        fields[key] = String(decoding: word, as: UTF8.self)
        rest = rest.dropFirst(word.count)
      }
      if rest.first == UInt8(ascii: "}") { return }
    } while rest.popFirst() == UInt8(ascii: ",")
    return nil
  }

  package init?(_ report: Report) {
    var line: [UInt8] = []
    report.write(to: &line)
    self.init(line)
  }

  /// The message for a person; nil if it is too small a step to tell.
  package var sentence: String? {
    let text: String? =
      switch event {
      case "gesture" where self["phase"] != "changed":
        "\(self["name"]): \(self["phase"]) on \(self["device"])"
      case "miss": "\(self["name"]): not recognized: \(self["reason"])"
      case "level": "\(self["name"]): \(self["value"]) of \(self["max"]) (\(self["percent"])%)"
      case "action": "\(self["name"]): \(self["action"]) \(self["keys"])"
      case "command": "\(self["name"]): command"
      case "unhandled": "\(self["name"]): nothing done: \(self["reason"])"
      case "status", "tree": self["text"]
      default: nil
      }
    return text?.printable
  }

  private static func text(from rest: inout ArraySlice<UInt8>) -> String? {
    guard rest.popFirst() == UInt8(ascii: "\"") else { return nil }
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      if byte == UInt8(ascii: "\"") { return String(decoding: bytes, as: UTF8.self) }
      guard byte == UInt8(ascii: "\\"), let escaped = rest.popFirst() else {
        bytes.append(byte)
        continue
      }
      guard escaped == UInt8(ascii: "u") else {
        bytes.append(escaped)
        continue
      }
      guard
        let scalar = UInt16(String(decoding: rest.prefix(4), as: UTF8.self), radix: 16).flatMap(
          Unicode.Scalar.init)
      else { return nil }
      bytes += String(scalar).utf8
      rest = rest.dropFirst(4)
    }
    return nil
  }
}
