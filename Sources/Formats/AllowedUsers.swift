import Glibc
import Linux

/// The record of the users whose own gestures may press keys. Each line that starts with a number names a user by
/// their id, and only root can write the file.
package enum AllowedUsers {
  package static let path = "/etc/gestured/allowed-keys"
  private static let heading =
    "# The ids of the users whose own gestures may press keys. gestured allow-keys edits this file."

  /// Returns the users in the record. A record that cannot be read allows nobody.
  package static func read(at path: String = path) -> Set<UInt32> {
    Set(lines(of: (try? Files.read(path, limit: ConfigFile.sizeLimit)) ?? []).compactMap(user))
  }

  /// Adds a user to the record, or removes them. Every other line stays.
  package static func set(_ id: UInt32, named name: String, isAllowed: Bool, at path: String = path)
    throws(SystemError)
  {
    // The service reads the record as a user of its own, whatever the administrator's umask is.
    let mask = umask(0o022)
    defer { umask(mask) }
    mkdir(path.parentPath, 0o755)
    let file = try EditedFile(path: path)
    let old = lines(of: try file.read(limit: ConfigFile.sizeLimit))
    let new =
      (old.isEmpty ? [heading] : old).filter { user(in: $0) != id } + (isAllowed ? ["\(id)  # \(name)"] : [])
    try file.replace(with: Array(new.map { $0 + "\n" }.joined().utf8))
  }

  private static func lines(of bytes: [UInt8]) -> [String] {
    String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isNewline).map(String.init)
  }

  private static func user(in line: String) -> UInt32? {
    UInt32(line.drop { $0.isWhitespace || $0 == "\u{feff}" }.prefix { !$0.isWhitespace && $0 != "#" })
  }
}
