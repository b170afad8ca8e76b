/// Replaces the words and Bluetooth addresses in a text that identify a person or a device.
package struct Redactor: Sendable {
  /// The number of characters in a Bluetooth address, which is six pairs of digits with separators between
  /// them.
  private static let addressLength = 17

  /// The words to hide, longest first, so that a shorter secret never replaces only part of a longer one.
  private let secrets: [(word: [String], mask: String)]

  /// Creates a redactor that replaces each secret by its mask wherever it stands as a whole word, in any
  /// letter case.
  package init(_ secrets: [(text: String, mask: String)]) {
    let words = secrets.map { (word: $0.text.map { $0.lowercased() }, mask: $0.mask) }
    self.secrets = words.filter { !$0.word.isEmpty }.sorted { $0.word.count > $1.word.count }
  }

  /// Returns the owner's name in a device name such as "Ana’s Trackpad", or nil if there is none.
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

  /// Redacts only the device name of an evemu recording, because a short secret may also equal one of the
  /// recording's numbers.
  package func redact(evemu text: String) -> String {
    text.split(separator: "\n").map { $0.hasPrefix("N: ") ? "N: \(redact($0.dropFirst(3)))\n" : "\($0)\n" }
      .joined()
  }

  /// Redacts only the double-quoted strings of a TOML file, because a user called max must not lose the key
  /// `max`.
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
