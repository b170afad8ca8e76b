import CToml
import Config

/// Builds a tree of `ConfigNode` values from the items that toml++ reports, and collects the syntax errors.
struct ConfigTreeBuilder {
  let source: String
  /// A stack with the members read so far of each open table or array. The bottom entry receives the
  /// document's root table.
  var members: [[ConfigNode]] = [[]]
  var problems: [Problem] = []
  var isTable: [Bool] = []

  /// Returns advice for a syntax error on a line. Text that was pasted from a web page or a word processor
  /// often has faults that cannot be seen.
  private func remedy(onLine number: Int) -> String {
    let lines = source.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false)
    let line = lines.dropFirst(number - 1).first
    if line?.contains("\u{a0}") == true { return "the line has a no-break space; type its spaces again" }
    if line?.contains(where: { (0x2018...0x201e).contains($0.value) }) == true {
      return "use straight quotes"
    }
    return line.flatMap { Self.remedy(forBareValueIn: String($0)) } ?? "correct the TOML here"
  }

  /// Returns advice for a line whose value lacks its quotes, such as `max = 80%`, or nil for any other line.
  private static func remedy(forBareValueIn line: String) -> String? {
    let parts = line.prefix { $0 != "#" }.split(separator: "=").map {
      $0.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }
    guard parts.count == 2, parts[1].contains(where: { $0.isLetter || $0 == "%" }),
      !parts[1].contains(where: "\"'[{".contains), !["true", "false"].contains(parts[1])
    else { return nil }
    let key = parts[0].prefix(60)
    let value = parts[1].prefix(60)
    return ["true", "false", "yes", "no"].contains(value.lowercased())
      ? "write true or false, in small letters" : "add quotes, as in \(key) = \"\(value)\""
  }

  mutating func add(_ item: toml_item) {
    func string(_ start: UnsafePointer<CChar>?, _ count: Int) -> String {
      String(decoding: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
    }
    let key = string(item.key, item.key_length)
    let text = string(item.text, item.text_length)
    let position = Position(line: max(Int(item.line), 1), column: max(Int(item.column), 1))
    let value: ConfigNode.Value
    switch item.kind {
    case .error:
      let isRepeat = text.split(separator: " ").contains("redefine")
      let advice = isRepeat ? "change it where it first stands in the file" : remedy(onLine: position.line)
      return problems.append(Problem(at: position, text + "; " + advice))
    case .list, .table:
      members.append([])
      return isTable.append(item.kind == .table)
    case .end: value = isTable.removeLast() ? .table(members.removeLast()) : .list(members.removeLast())
    case .flag: value = .flag(item.number != 0)
    case .number: value = .number(item.number)
    case .text: value = .text(text)
    case .other: value = .other
    }
    if (key + text).unicodeScalars.contains("\u{fffd}") {
      problems.append(Problem(at: position, "this text is not UTF-8; save the file as UTF-8"))
    }
    let keyPosition = Position(line: max(Int(item.key_line), 1), column: max(Int(item.key_column), 1))
    members[members.count - 1].append(ConfigNode(key: key, at: keyPosition, value, at: position))
  }
}
