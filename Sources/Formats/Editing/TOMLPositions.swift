import CToml

/// Where the headers and values of a valid TOML file stand, by toml++'s account.
struct TOMLPositions {
  /// A `[TABLE]` line.
  struct Header {
    let path: [String]
    let offset: Int
  }

  /// A `KEY = VALUE`.
  struct Pair {
    let path: [String]
    let value: Range<Int>
    /// The path of the inline table that holds it, if one does.
    let inlineTable: [String]?
    /// Where the items of a list stand.
    var items: [Range<Int>] = []
  }

  /// Both are in the file's order.
  private(set) var headers: [Header] = []
  private(set) var pairs: [Pair] = []

  init(_ lines: LineIndex) {
    // The tables and lists that are open. Nothing within a list's value is a setting of its own.
    var open: [(path: [String], inlineTable: [String]?, isOpaque: Bool)] = []
    walkTOML(tomlText(of: lines.bytes)) { item in
      if item.kind == .end {
        _ = open.popLast()
        return
      }
      guard var inner = open.last else { return open.append(([], nil, false)) }
      defer { if item.kind == .table || item.kind == .list { open.append(inner) } }
      let start = lines.offset(line: item.line, column: item.column)
      let extent = start..<max(start, lines.offset(line: item.end_line, column: item.end_column))
      guard !inner.isOpaque else {
        let last = pairs.count - 1
        if pairs[last].items.last?.contains(start) != true { pairs[last].items.append(extent) }
        return
      }
      if let key = item.key {
        inner.path.append(
          String(decoding: UnsafeRawBufferPointer(start: key, count: item.key_length), as: UTF8.self))
      }
      // A list of tables starts at a header, which is before its key.
      let isValue =
        item.kind == .table
        ? lines.has("{", at: start) : start > lines.offset(line: item.key_line, column: item.key_column)
      if isValue {
        pairs.append(Pair(path: inner.path, value: extent, inlineTable: inner.inlineTable))
        inner.inlineTable = inner.path
        inner.isOpaque = item.kind == .list
      } else if lines.has("[", at: start) {
        headers.append(Header(path: inner.path, offset: start))
      }
    }
    // The tables that a header only implies have its position too.
    headers = Dictionary(headers.map { ($0.offset, $0) }) { $0.path.count > $1.path.count ? $0 : $1 }
      .values.sorted { $0.offset < $1.offset }
    pairs.sort { $0.value.lowerBound < $1.value.lowerBound }
  }

  /// The path of the header that a pair stands under.
  func section(of pair: Pair) -> [String] { headers.last { $0.offset < pair.value.lowerBound }?.path ?? [] }
}
