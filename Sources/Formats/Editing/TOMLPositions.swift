import CToml

/// The byte positions of the headers and values in a valid TOML file, as toml++ reports them.
struct TOMLPositions {
  /// The position of a `[TABLE]` header.
  struct Header {
    let path: [String]
    let offset: Int
  }

  /// The position of the value in a `KEY = VALUE` pair.
  struct Pair {
    let path: [String]
    let value: Range<Int>
    /// The path of the inline table that contains the pair, or nil if the pair is not in an inline table.
    let inlineTable: [String]?
    /// The byte range of each item, if the value is an array.
    var items: [Range<Int>] = []
  }

  /// The headers and the pairs are both in the file's order.
  private(set) var headers: [Header] = []
  private(set) var pairs: [Pair] = []

  init(_ lines: LineIndex) {
    // This is the stack of open tables and arrays. An array value is opaque, because nothing in it is a
    // setting of its own.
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
      // An array of tables (`[[KEY]]`) is not a value. It starts at its header's bracket, which comes before
      // its key.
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
    // toml++ gives the position of `[a.b]` to the implied table `a` too, so only the longest path at each
    // position is kept.
    headers = Dictionary(headers.map { ($0.offset, $0) }) { $0.path.count > $1.path.count ? $0 : $1 }
      .values.sorted { $0.offset < $1.offset }
    pairs.sort { $0.value.lowerBound < $1.value.lowerBound }
  }

  /// Returns the path of the last header above `pair`, which is empty if there is no such header.
  func section(of pair: Pair) -> [String] { headers.last { $0.offset < pair.value.lowerBound }?.path ?? [] }
}
