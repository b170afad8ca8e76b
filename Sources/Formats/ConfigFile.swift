import CToml
import Config
import Glibc
import Linux

/// Reads gestured's TOML config files, and turns them into validated settings.
package enum ConfigFile {
  package static let systemPath = "/etc/gestured/gestured.toml"
  package static let sizeLimit = 1_000_000
  /// The most dots in all the keys of a file. Each dot in a key adds a level to toml++'s recursion, which
  /// toml++ does not limit.
  private static let dotLimit = 4096

  package static func config(from root: ConfigNode) throws(ConfigError) -> Config {
    try Config(root, keyCodes: keyCodes)
  }

  package static func root(at path: String, mayBeMissing: Bool) throws(ConfigError) -> ConfigNode {
    try parse(read(path, mayBeMissing: mayBeMissing))
  }

  private static func read(_ path: String, mayBeMissing: Bool) throws(ConfigError) -> [UInt8] {
    do { return try Files.read(path, limit: sizeLimit + 1) } catch {
      if mayBeMissing, error.code == ENOENT { return [] }
      // The service reads the system's config file as a user of its own, so that file must be readable by
      // everyone.
      let readers = path == systemPath ? "everyone" : "you"
      throw refusal("\(error); check the path, and that the file is readable by \(readers)")
    }
  }

  private static func refusal(_ message: String) -> ConfigError {
    ConfigError([Problem(at: .start, message)])
  }

  package static func parse(_ bytes: [UInt8]) throws(ConfigError) -> ConfigNode {
    guard bytes.count <= sizeLimit else {
      throw refusal("the file is over the limit of 1 MB; is it really a config file?")
    }
    guard !bytes.contains(0) else { throw refusal("the file is UTF-16 or binary; save it as UTF-8 text") }
    let text = tomlText(of: bytes)
    guard dotsAmongKeys(in: text) <= dotLimit else {
      throw refusal("its keys nest past the limit of \(dotLimit) dots; no setting has more than four")
    }
    var builder = ConfigTreeBuilder(source: text)
    walkTOML(text) { builder.add($0) }
    guard builder.problems.isEmpty, let root = builder.members.first?.first else {
      throw ConfigError(builder.problems)
    }
    return root
  }

  /// Returns an upper bound for the number of dots in keys. Dots are left out only where they are surely in a
  /// comment or a string.
  private static func dotsAmongKeys(in text: String) -> Int {
    text.utf8.split(separator: UInt8(ascii: "\n")).reduce(0) { count, line in
      let line = Array(line)
      // What looks like a comment may be the end of a multi-line string, with keys after it.
      let mayEndText = ["\"\"\"", "'''"].contains { mark in
        line.indices.contains { line[$0...].starts(with: mark.utf8) }
      }
      let isQuote = { (byte: UInt8) in "\"'".utf8.contains(byte) }
      let isQuoted = mayEndText || line.prefix { $0 != UInt8(ascii: "#") }.contains(where: isQuote)
      let start = isQuoted ? line.lastIndex(where: isQuote) ?? 0 : 0
      let code = line[..<(line[start...].firstIndex(of: UInt8(ascii: "#")) ?? line.endIndex)]
      return count + (code.contains { "=[".utf8.contains($0) } ? code.count { $0 == UInt8(ascii: ".") } : 0)
    }
  }
}
