import Config

/// A TOML file whose settings can be changed while all its other bytes stay as they are.
package struct Document {
  private var lines: LineIndex
  private var positions: TOMLPositions

  package init(_ bytes: [UInt8]) throws(ConfigError) {
    _ = try ConfigFile.parse(bytes)
    lines = LineIndex(bytes)
    positions = TOMLPositions(lines)
  }

  package var bytes: [UInt8] { lines.bytes }

  /// Sets the value of a key. If `value` is a table, each of its keys is set, and the table's other keys are
  /// left as they are.
  package mutating func set(_ key: SettingKey, to value: ConfigNode) throws(ConfigError) {
    for (path, escaped) in value.settings(at: key.path) {
      let literal = Self.withShortEscapes(escaped)
      let items: [ConfigNode]? =
        if case .list(let items)? = value[Array(path.dropFirst(key.path.count))]?.value { items } else { nil }
      if items == nil { try moveCommentsOutOfLists(under: path) }
      if let pair = positions.pairs.first(where: { $0.path == path }) {
        let list = try commentedList(of: pair)
        try replace(pair.value, with: items.flatMap { list?.text(of: $0) } ?? Array(literal.utf8))
      } else {
        try add(path, literal)
      }
    }
  }

  /// Removes a value, or a table with all that is in it. The comments in the removed part are kept.
  package mutating func unset(_ key: SettingKey) throws(ConfigError) {
    try moveCommentsOutOfLists(under: key.path)
    while let pair = positions.pairs.first(where: { $0.path.starts(with: key.path) }) {
      if let inlineTable = pair.inlineTable {
        try replace(extent(of: pair, inInlineTable: inlineTable), with: [])
      } else {
        try removeLines(from: pair.value.lowerBound, to: pair.value.upperBound)
      }
    }
    while let header = positions.headers.last(where: { $0.path.starts(with: key.path) }) {
      let line = lines.line(at: header.offset)
      // A quoted name may contain a bracket too, so the header ends at the first bracket that makes it valid
      // TOML.
      let end = line.first { lines.has("]", at: $0) && isTOML(header.offset...$0) }
      try removeLines(from: header.offset, to: end.map { $0 + 1 } ?? line.upperBound - 1)
      try removeSpareGap(at: line.lowerBound)
    }
  }

  /// Returns a literal with its quotes and backslashes escaped as people write them. Each backslash in `literal` starts
  /// an escape by number.
  private static func withShortEscapes(_ literal: String) -> String {
    let short = ["u0022": "\"", "u005c": "\\"]
    return literal.unicodeScalars.split(separator: "\\", omittingEmptySubsequences: false).map { piece in
      short[String(piece.prefix(5))].map { $0 + String(piece.dropFirst(5)) } ?? String(piece)
    }.joined(separator: "\\")
  }

  /// Removes one blank line where a removed table has left two, or one at the file's start or end.
  private mutating func removeSpareGap(at offset: Int) throws(ConfigError) {
    let next = lines.line(at: offset)
    guard lines.isBlank(next) else { return }
    let gap = offset > lines.line(at: 0).lowerBound ? lines.line(at: offset - 1) : next
    if lines.isBlank(gap) { try replace(gap, with: []) }
  }

  private func commentedList(of pair: TOMLPositions.Pair) throws(ConfigError) -> CommentedList? {
    CommentedList(pair, was: try ConfigFile.parse(bytes)[pair.path], in: lines)
  }

  /// Empties the arrays at or below `path` that contain comments, and moves those comments above the arrays'
  /// keys.
  private mutating func moveCommentsOutOfLists(under path: [String]) throws(ConfigError) {
    for index in positions.pairs.indices where positions.pairs[index].path.starts(with: path) {
      let pair = positions.pairs[index]
      guard let list = try commentedList(of: pair) else { continue }
      // TOML allows no comment in an inline table, so the comments go above the outermost inline table.
      let outermost = positions.pairs.first { $0.value.contains(pair.value.lowerBound) } ?? pair
      let start = lines.line(at: outermost.value.lowerBound).lowerBound
      let indent = bytes[start..<lines.skipSpaces(from: start)]
      let above = list.comments.flatMap { Array(indent) + $0 + lines.lineBreak }
      try replace(
        start..<pair.value.upperBound, with: above + bytes[start..<pair.value.lowerBound] + "[]".utf8)
    }
  }

  private func isTOML(_ range: ClosedRange<Int>) -> Bool {
    (try? ConfigFile.parse(Array(bytes[range]))) != nil
  }

  private mutating func add(_ path: [String], _ literal: String) throws(ConfigError) {
    func text(under table: [String]) -> String {
      "\(SettingKey(path: Array(path.dropFirst(table.count)))) = \(literal)"
    }
    let table = Array(path.dropLast())
    if let inline = positions.pairs.last(where: { table.starts(with: $0.path) }),
      lines.has("{", at: inline.value.lowerBound)
    {
      guard let last = positions.pairs.last(where: { $0.inlineTable == inline.path })?.value.upperBound else {
        return try replace(inline.value, with: Array("{ \(text(under: inline.path)) }".utf8))
      }
      return try replace(last..<last, with: Array(", \(text(under: inline.path))".utf8))
    }
    // TOML allows no header for a table that dotted keys have defined, so a new key is added after the
    // table's existing keys.
    let neighbour = positions.pairs.last {
      $0.inlineTable == nil && $0.path.starts(with: table) && table.starts(with: positions.section(of: $0))
    }
    if let neighbour {
      let line = lines.line(at: neighbour.value.lowerBound)
      let indent = String(
        decoding: bytes[line.lowerBound..<lines.skipSpaces(from: line.lowerBound)], as: UTF8.self)
      let end = lines.line(at: neighbour.value.upperBound).upperBound
      try insert([indent + text(under: positions.section(of: neighbour))], at: end)
    } else if let header = positions.headers.first(where: { $0.path == table }) {
      try insert([text(under: table)], at: lines.line(at: header.offset).upperBound)
    } else if table.isEmpty {
      try insert([text(under: table)], at: positions.headers.first.map(startOfComments) ?? bytes.count)
    } else {
      let gap = lines.isBlank(lines.line(at: max(bytes.count - 1, lines.line(at: 0).lowerBound))) ? [] : [""]
      try insert(gap + ["[\(SettingKey(path: table))]", text(under: table)], at: bytes.count)
    }
  }

  /// Returns the offset at which the comments directly above a header start, because those comments belong to
  /// the header.
  private func startOfComments(above header: TOMLPositions.Header) -> Int {
    var start = lines.line(at: header.offset).lowerBound
    while start > lines.line(at: 0).lowerBound {
      let above = lines.line(at: start - 1).lowerBound
      guard lines.has("#", at: lines.skipSpaces(from: above)) else { break }
      start = above
    }
    return start
  }

  /// Returns the byte range of a pair in an inline table, including the comma that separates it from its
  /// neighbour.
  private func extent(of pair: TOMLPositions.Pair, inInlineTable table: [String]) -> Range<Int> {
    let before = positions.pairs.last {
      $0.inlineTable == table && $0.value.upperBound <= pair.value.lowerBound
    }
    if let before { return before.value.upperBound..<pair.value.upperBound }
    let inside = (positions.pairs.first { $0.path == table } ?? pair).value.lowerBound + 1
    let next = lines.skipSpaces(from: pair.value.upperBound)
    return lines.has(",", at: next)
      ? lines.skipSpaces(from: inside)..<lines.skipSpaces(from: next + 1) : inside..<next
  }

  /// Removes the lines that a pair or header is on. A comment that follows on the last line is kept.
  private mutating func removeLines(from start: Int, to end: Int) throws(ConfigError) {
    let first = lines.line(at: start).lowerBound
    let rest = lines.skipSpaces(from: end)
    try replace(
      lines.has("#", at: rest)
        ? lines.skipSpaces(from: first)..<rest : first..<lines.line(at: end).upperBound,
      with: [])
  }

  /// Inserts lines at `offset`. If the file does not end with a line break, it still does not afterwards.
  private mutating func insert(_ texts: [String], at offset: Int) throws(ConfigError) {
    let lineBreak = lines.lineBreak
    let isLineStart = lines.isLineStart(offset)
    try replace(
      offset..<offset, with: texts.flatMap { isLineStart ? Array($0.utf8) + lineBreak : lineBreak + $0.utf8 })
  }

  private mutating func replace(_ range: Range<Int>, with text: [UInt8]) throws(ConfigError) {
    var edited = bytes
    edited.replaceSubrange(range, with: text)
    self = try Document(edited)
  }
}
