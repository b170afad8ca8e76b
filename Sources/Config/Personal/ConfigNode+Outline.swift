import Text

// This file defines the outline, the form in which an agent sends a personal file to the service. An outline
// has a line for each value, with the value's depth and its position in the file. The service thus runs no
// TOML parser on a user's text, and can still name the line at fault.

extension ConfigNode {
  /// The maximum nesting depth. The deepest setting is an item of a list in `[device.NAME.gesture.NAME]`.
  private static let depthLimit = 6

  /// A line of the form `DEPTH KEY-LINE KEY-COLUMN LINE COLUMN KEY KIND VALUE` for each node in the document,
  /// parents first.
  package var outline: [String] { members.flatMap { $0.outline(at: 1) } }

  /// Rebuilds a document from its outline, or returns nil if any line is not in the form that `outline`
  /// writes.
  package init?(outline: [String]) {
    var open = [ConfigNode.empty]
    func close(downTo depth: Int) -> Bool {
      while open.count > depth {
        let node = open.removeLast()
        guard open[open.count - 1].adopt(node) else { return false }
      }
      return open.count == depth
    }
    for line in outline {
      guard let (depth, node) = Self.read(line), (1...Self.depthLimit).contains(depth), close(downTo: depth)
      else { return nil }
      open.append(node)
    }
    guard close(downTo: 1) else { return nil }
    self = open[0]
  }

  private func outline(at depth: Int) -> [String] {
    let (kind, text, children): (String, String, [ConfigNode]) =
      switch value {
      case .flag(let flag): ("flag", "\(flag)", [])
      case .number(let number): ("number", number.plain, [])
      case .text(let text): ("text", text, [])
      case .list(let items) where depth < Self.depthLimit: ("list", "", items)
      case .table(let members) where depth < Self.depthLimit: ("table", "", members)
      case .list, .table, .other: ("other", "", [])
      }
    let numbers = [depth, keyPosition.line, keyPosition.column, position.line, position.column]
    let words = numbers.map(String.init) + [key.percentEncoded, kind, text.percentEncoded]
    return [words.joined(separator: " ")] + children.flatMap { $0.outline(at: depth + 1) }
  }

  private static func read(_ line: String) -> (depth: Int, node: ConfigNode)? {
    let words = line.utf8.split(separator: UInt8(ascii: " "), omittingEmptySubsequences: false)
      .map { String(percentEncoded: $0) }
    let numbers = words.prefix(5).compactMap { $0.flatMap { Int32($0) } }.filter { $0 > 0 }.map(Int.init)
    guard words.count == 8, numbers.count == 5, let key = words[5], let text = words[7] else { return nil }
    let value: Value? =
      switch words[6] {
      case "flag": Bool(text).map(Value.flag)
      case "number": Double(text).map(Value.number)
      case "text": .text(text)
      case "list": .list([])
      case "table": .table([])
      case "other": .other
      default: nil
      }
    let (keyPosition, position) = (
      Position(line: numbers[1], column: numbers[2]), Position(line: numbers[3], column: numbers[4])
    )
    return value.map { (numbers[0], ConfigNode(key: key, at: keyPosition, $0, at: position)) }
  }

  /// Adds a child to this list or table. Returns false if the node is neither, or already has the child's
  /// key.
  private mutating func adopt(_ child: ConfigNode) -> Bool {
    switch value {
    case .list(let items): value = .list(items + [child])
    case .table(let members) where !members.contains { $0.key == child.key }:
      value = .table(members + [child])
    default: return false
    }
    return true
  }
}
