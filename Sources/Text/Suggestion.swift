/// Returns the text "; did you mean …?" with the candidate nearest to a mistyped `word`, or an empty string
/// if no candidate is near.
package func suggestion(for word: String, among candidates: [String]) -> String {
  let typed = Array(word.lowercased().utf8.prefix(64))
  let scored = candidates.map { ($0, editDistance(typed, Array($0.lowercased().utf8))) }
  let isShortened = { (candidate: String) in
    candidate.count > 2 && typed.starts(with: candidate.lowercased().utf8)
  }
  let nearest = scored.min { $0.1 < $1.1 }.flatMap { $0.1 <= max(2, typed.count / 3) ? $0.0 : nil }
  guard !typed.isEmpty, let best = nearest ?? candidates.first(where: isShortened) else { return "" }
  return "; did you mean \"\(best)\"?"
}

/// Returns the Levenshtein distance: the fewest insertions, deletions and replacements that turn `a` into
/// `b`.
private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
  var row = Array(0...b.count)
  for (i, left) in a.enumerated() {
    var diagonal = row[0]
    row[0] = i + 1
    for (j, right) in b.enumerated() {
      let above = row[j + 1]
      row[j + 1] = min(row[j] + 1, above + 1, diagonal + (left == right ? 0 : 1))
      diagonal = above
    }
  }
  return row[b.count]
}
