/// Takes what identifies a person or a device out of a text.
package struct Redactor: Sendable {
  /// Characters in a Bluetooth address: six pairs of digits, and a separator between each two.
  private static let addressLength = 17

  /// The longest first, so that none is left half replaced by a shorter one.
  private let secrets: [(word: [String], mask: String)]

  /// Each secret is replaced by its mask wherever it stands as a whole word, in any letter case.
  package init(_ secrets: [(text: String, mask: String)]) {
    self.secrets = secrets.filter { !$0.text.isEmpty }.map {
      (word: $0.text.map { $0.lowercased() }, mask: $0.mask)
    }
    .sorted { $0.word.count > $1.word.count }
  }

  /// The owner's name in a device's, as in "Ana’s Trackpad".
  package static func owner(inDeviceName name: String) -> String? {
    let words = name.split(separator: " ")
    return words.firstIndex { $0.hasSuffix("'s") || $0.hasSuffix("’s") }.map {
      String(words[...$0].joined(separator: " ").dropLast(2))
    }
  }

  package func redact(_ text: some StringProtocol) -> String {
    let characters = Array(text)
    let isInWord = { (index: Int) in
      characters.indices.contains(index) && (characters[index].isLetter || characters[index].isNumber)
    }
    var result = ""
    var index = 0
    while index < characters.count {
      let rest = characters[index...]
      let secret = secrets.first { word, _ in
        !isInWord(index - 1) && !isInWord(index + word.count)
          && rest.prefix(word.count).elementsEqual(word) { $0.lowercased() == $1 }
      }
      let (replacement, length) =
        Self.startsWithAddress(rest)
        ? ("ADDRESS", Self.addressLength)
        : secret.map { ($0.mask, $0.word.count) } ?? (String(characters[index]), 1)
      result += replacement
      index += length
    }
    return result
  }

  /// Only a recording's name is redacted, since a short secret may also be one of its numbers.
  package func redact(evemu text: String) -> String {
    text.split(separator: "\n").map { $0.hasPrefix("N: ") ? "N: \(redact($0.dropFirst(3)))\n" : "\($0)\n" }
      .joined()
  }

  /// Only what is in double quotes is redacted, since a user called max must not lose the key `max`.
  package func redact(toml text: String) -> String {
    text.unicodeScalars.split(separator: "\"", omittingEmptySubsequences: false).enumerated().map {
      $0.offset.isMultiple(of: 2) ? String($0.element) : redact(String($0.element))
    }.joined(separator: "\"")
  }

  private static func startsWithAddress(_ text: ArraySlice<Character>) -> Bool {
    text.count >= addressLength
      && text.prefix(addressLength).enumerated().allSatisfy {
        $0.offset % 3 == 2 ? ":-_".contains($0.element) : $0.element.isHexDigit
      }
  }
}
