import Config

/// A TOML array with comments among its items. It rewrites the array with new items, and keeps the comments.
struct CommentedList {
  /// The bytes of one comment, from its `#` to the end of its line.
  private typealias Comment = [UInt8]

  /// An item with the comments that belong to it.
  private struct Entry {
    let item: String
    /// The comments on lines of their own between the previous item and this one.
    let above: [Comment]
    /// The comment that follows the item on the same line.
    let beside: Comment?

    var comments: [Comment] { above + [beside].compactMap { $0 } }
  }

  private static let indent = "  "

  /// `opening` is the comment after the opening bracket, and `closing` holds the comments below the last
  /// item.
  private let opening: Comment?
  private let closing: [Comment]
  private let entries: [Entry]
  private let lineBreak: [UInt8]

  /// Fails unless the pair's value is an array that contains a comment.
  init?(_ pair: TOMLPositions.Pair, was node: ConfigNode?, in lines: LineIndex) {
    guard case .list(let items)? = node?.value else { return nil }
    lineBreak = lines.lineBreak
    // Between items there are only commas, spaces and comments.
    let starts = [pair.value.lowerBound] + pair.items.map(\.upperBound)
    let ends = pair.items.map(\.lowerBound) + [pair.value.upperBound]
    let gaps = zip(starts, ends).map { start, end -> (sameLine: Comment?, below: [Comment]) in
      let comments = lines.bytes[start..<max(start, end)]
        .split(omittingEmptySubsequences: false, whereSeparator: lines.lineBreak.contains)
        .map { Array($0.drop { $0 != UInt8(ascii: "#") }) }
      return (comments[0].isEmpty ? nil : comments[0], comments.dropFirst().filter { !$0.isEmpty })
    }
    opening = gaps[0].sameLine
    closing = gaps[gaps.count - 1].below
    entries = zip(items, zip(gaps, gaps.dropFirst())).map { item, around in
      Entry(item: item.literal ?? "", above: around.0.below, beside: around.1.sameLine)
    }
    guard !comments.isEmpty else { return nil }
  }

  /// All the comments in the array, in the file's order.
  var comments: [[UInt8]] { [opening].compactMap { $0 } + entries.flatMap(\.comments) + closing }

  /// Returns `items` as a TOML array with one item on each line. An item that was there before keeps its
  /// comments, wherever it now stands. The comments of a removed item go below the item that came before it.
  func text(of items: [ConfigNode]) -> [UInt8] {
    let literals = items.compactMap(\.literal)
    // `matches` holds, for each new item, the index of the old item with the same value.
    var matches: [Int?] = []
    for literal in literals {
      matches.append(entries.indices.first { entries[$0].item == literal && !matches.contains($0) })
    }
    func removedComments(from start: Int) -> [Comment] {
      entries.indices.dropFirst(start).prefix { !matches.contains($0) }.flatMap { entries[$0].comments }
    }
    var lines = removedComments(from: 0)
    for (literal, match) in zip(literals, matches) {
      let entry = match.map { entries[$0] }
      lines += entry?.above ?? []
      lines.append(Array("\(literal),".utf8) + Self.spaced(entry?.beside))
      lines += match.map { removedComments(from: $0 + 1) } ?? []
    }
    var text = Array("[".utf8) + Self.spaced(opening) + lineBreak
    for line in lines + closing { text += Array(Self.indent.utf8) + line + lineBreak }
    return text + "]".utf8
  }

  private static func spaced(_ comment: Comment?) -> [UInt8] { comment.map { " ".utf8 + $0 } ?? [] }
}
