import Config
import Formats
import Linux
import TestSupport
import Testing

private func edited(_ text: String, _ key: String, to word: String?) throws -> String {
  var document = try Document(Array(text.utf8))
  let key = try #require(SettingKey(parsing: key))
  if let word { try document.set(key, to: ConfigNode(typed: word)) } else { try document.unset(key) }
  return String(decoding: document.bytes, as: UTF8.self)
}

/// Each key with some values that a personal file may give it, as `get` prints them.
private let samples: [(path: [String], literals: [String])] = [
  (["indicator"], [#""none""#, #""notification""#]),
  (["input", "scroll_delay"], ["0", "120"]),
  (["input", "ignore"], ["[]", #"["Wacom*", "é # ] 😀"]"#]),
  (["backlight", "min"], ["2.5", "30"]),
  (["backlight", "curve"], [#""linear""#, #""auto""#]),
  (["gesture", "brightness", "travel"], ["80", "12.5", #""auto""#]),
  (["gesture", "brightness", "invert"], ["true", "false"]),
  (["gesture", "brightness", "except_in"], [#"["a = b"]"#, #"["gimp", "}"]"#]),
  (["device", "My pad].é", "match"], [#""é*""#, #""[a], b""#]),
  (["device", "My pad].é", "backlight", "max"], ["60", "90"]),
  (["pause", "fullscreen"], ["true", "false"]),
]

/// Some of the samples, in one of the ways that people write and save TOML.
private func randomFile(_ random: inout Seeded) -> (bytes: [UInt8], lineBreak: UInt8) {
  func spell(_ path: some Sequence<String>) -> String { "\(SettingKey(path: Array(path)))" }
  var (top, sections) = (["# Réglages [x] = 1"], [String]())
  for table in ["indicator", "input", "backlight", "gesture", "device", "pause"].shuffled(using: &random) {
    let chosen = samples.filter { $0.path[0] == table && random.chance(0.6) }
    guard let first = chosen.first else { continue }
    let isInline = first.path.count > 1 && random.chance(0.3)
    let depth = random.whole((isInline ? 1 : 0)...min(first.path.count - 1, 2))
    let pairs = chosen.map {
      spell($0.path.dropFirst(depth)) + random.pick([" = ", "=", "\t=  "]) + random.pick($0.literals)
    }
    let lines = pairs.map { random.pick(["", "  "]) + $0 + random.pick(["", " # why", "\t#é"]) }
    if isInline {
      top.append("\(spell(first.path.prefix(depth))) = { \(pairs.joined(separator: ", ")) } # one line")
    } else if depth == 0 {
      top += lines
    } else {
      sections += [
        "", "# about \(table)", "[\(spell(first.path.prefix(depth)))]" + random.pick(["", " # ]"]),
      ]
      sections += lines
    }
  }
  let lineBreak = random.pick(["\n", "\r\n", "\r"])
  let text = (top + sections + [""]).joined(separator: lineBreak) + random.pick(["", "# end"])
  // A Latin-1 comment, and a byte order mark.
  let start: [UInt8] = random.pick([[], [0xef, 0xbb, 0xbf], [35, 0xe9, 0xb0] + lineBreak.utf8])
  return (start + text.utf8, Array(lineBreak.utf8)[lineBreak.utf8.count - 1])
}

private func settings(in bytes: [UInt8]) throws -> [[String]: String] {
  Dictionary(uniqueKeysWithValues: try ConfigFile.parse(bytes).settings(at: []).map { ($0.path, $0.literal) })
}

private struct Documents {
  @Test func setThenGetReturnsTheValueAndEveryOtherLineStays() throws {
    for seed in 0..<300 {
      var random = Seeded(seed)
      let (old, lineBreak) = randomFile(&random)
      let sample = random.pick(samples)
      let (key, literal) = (SettingKey(path: sample.path), random.pick(sample.literals))
      var document = try Document(old)
      try document.set(key, to: ConfigNode(typed: literal))

      let personal = try PersonalFile(ConfigFile.parse(document.bytes))
      let values = try ConfigFile.config(personal, over: Config()).values(with: personal.agent)
      #expect(values[key.path]?.literal == literal, "seed \(seed)")
      var expected = try settings(in: old)
      let wasSet = expected.updateValue(literal, forKey: key.path) != nil
      #expect(try settings(in: document.bytes) == expected, "seed \(seed)")

      // Only the line with the key, or with the inline table that gains it, may change.
      func lines(_ bytes: [UInt8]) -> [[UInt8]] {
        bytes.split(separator: lineBreak, omittingEmptySubsequences: false).map { $0.filter { $0 != 13 } }
      }
      let changes = lines(document.bytes).difference(from: lines(old))
      #expect(changes.removals.count <= 1 && changes.insertions.count <= (wasSet ? 1 : 3), "seed \(seed)")
      for case .remove(_, let line, _) in changes {
        let text = String(decoding: line, as: UTF8.self)
        #expect(
          wasSet ? text.contains(sample.path[sample.path.count - 1]) : text.contains("{"), "seed \(seed)")
      }

      try document.unset(key)
      expected[key.path] = nil
      #expect(try settings(in: document.bytes) == expected, "seed \(seed)")
      #expect(String(decoding: document.bytes, as: UTF8.self).contains("# Réglages"), "seed \(seed)")
    }
  }

  @Test(
    arguments: [
      ("", "a.b", "1", "[a]\nb = 1\n"),
      ("\u{feff}", "a.b", "x y", "\u{feff}[a]\nb = \"x y\"\n"),
      ("\u{feff}a.b=1 # c", "a.b", "2", "\u{feff}a.b=2 # c"),
      ("[a]\r\n  b = 1\r\n\r\n[z]\r\n", "a.c", "auto", "[a]\r\n  b = 1\r\n  c = \"auto\"\r\n\r\n[z]\r\n"),
      ("[a]\nb = 1", "c.d", "5%", "[a]\nb = 1\n\n[c]\nd = \"5%\""),
      ("[a.b]\nc = 1\n", "a.d", "-2", "[a.b]\nc = 1\n\n[a]\nd = -2\n"),
      ("# top\n\n# a\n[a]\n", "b", "true", "# top\n\nb = true\n# a\n[a]\n"),
      ("a = {}\n", "a", "{b = 1, c = 2}", "a = { b = 1, c = 2 }\n"),
      ("a = [\n  'é', # one\n] # all\nb = 1\n", "a", "['x']", "a = [\n  # one\n  \"x\",\n] # all\nb = 1\n"),
      (
        "a = [ # why\n  # above\n  'x', # one\n  'y', # two\n  # last\n]\n", "a", "['new', 'y', 'x']",
        "a = [ # why\n  \"new\",\n  \"y\", # two\n  # above\n  \"x\", # one\n  # last\n]\n"
      ),
      ("a = ['x', # one\n'y' # two\n]", "a", "['x', 'z']", "a = [\n  \"x\", # one\n  # two\n  \"z\",\n]"),
      ("a = [\n  'x', # one\n] # all\nb = 1\n", "a", nil, "# one\n# all\nb = 1\n"),
      ("a = [\r\n  'x', # one\r\n]\r\n", "a", "y", "# one\r\na = \"y\"\r\n"),
      ("t = { a = ['x', # one\n], b = [ # two\n] }\n", "t", nil, "# one\n# two\n"),
      ("a = 'é😀' # c\n", "a", "1", "a = 1 # c\n"),
      ("[a] # c\nb = 1 # d\ne = 2\n[a.f]\n[z]\n", "a", nil, "# c\n# d\n[z]\n"),
      ("a = { b = 1, c = 2 }\n", "a.b", nil, "a = { c = 2 }\n"),
      ("a = { b = 1, c = 2 }\n", "a.c", nil, "a = { b = 1 }\n"),
    ] as [(String, String, String?, String)])
  func anEditKeepsTheLayout(text: String, key: String, word: String?, expected: String) throws {
    #expect(try Array(edited(text, key, to: word).utf8) == Array(expected.utf8))
  }

  @Test func typedWordsCannotBringOtherSettings() throws {
    for text in ["", "a b", "a = 1 #", "a = 1\nb", "[a]", "a."] { #expect(SettingKey(parsing: text) == nil) }
    #expect(try edited("", "a", to: "1\nb = 2") == #"a = "1\u000ab = 2""# + "\n")
    for word in ["['a'", "{}", "'a'\nb = 2", "[{a = 1}]"] {
      #expect(throws: ConfigError.self) { try ConfigNode(typed: word) }
    }
  }

  @Test func theValuesInForceHaveEveryKeyOfTheDefaultFile() throws {
    let path = #filePath.split(separator: "/").dropLast(3).joined(separator: "/")
    let text = String(decoding: try Files.read("/\(path)/config/gestured.toml", limit: .max), as: UTF8.self)
    let uncommented = text.split(separator: "Recipe:")[0].replacing("\n# ", with: "\n")
    let written = try ConfigFile.parse(Array(uncommented.utf8))
    #expect(written.settings(at: []).count > 20)
    let values = Config().values(with: AgentConfig())
    for (path, literal) in written.settings(at: []) { #expect(values[path]?.literal == literal, "\(path)") }
  }
}
