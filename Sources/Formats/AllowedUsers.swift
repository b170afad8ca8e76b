import Glibc
import Linux

/// The record of the users whose own gestures may press keys. Each line that starts with a number gives a user's id
/// and then their name, and only root can write the file.
package enum AllowedUsers {
  package static let path = "/etc/gestured/allowed-keys"
  private static let heading =
    "# The id and the name of each user whose own gestures may press keys. gestured allow-keys edits this file."

  /// Returns the users in the record. A record that cannot be read allows nobody. `useradd` gives a deleted account's
  /// id to the next new one, so a line does not count if its id now belongs to another name.
  package static func read(at path: String = path) -> Set<UInt32> {
    let users = lines(of: (try? Files.read(path, limit: ConfigFile.sizeLimit)) ?? []).compactMap(user)
    return Set(
      users.filter { user in user.name.map { !isLocalID(user.id, ofOtherThan: $0) } ?? true }.map(\.id))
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
      (old.isEmpty ? [heading] : old).filter { user(in: $0)?.id != id } + (isAllowed ? ["\(id) \(name)"] : [])
    try file.replace(with: Array(new.map { $0 + "\n" }.joined().utf8))
  }

  private static func lines(of bytes: [UInt8]) -> [String] {
    String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isNewline).map(String.init)
  }

  private static func user(in line: String) -> (id: UInt32, name: String?)? {
    let words = line.prefix { $0 != "#" }.split { $0.isWhitespace || $0 == "\u{feff}" }
    return words.first.flatMap { UInt32($0) }.map { ($0, words.dropFirst().first.map(String.init)) }
  }

  /// Only /etc/passwd is read, because `getpwuid` could make the service wait for a directory server.
  private static func isLocalID(_ id: UInt32, ofOtherThan name: String) -> Bool {
    guard let accounts = fopen("/etc/passwd", "re") else { return false }
    defer { fclose(accounts) }
    while let account = fgetpwent(accounts)?.pointee {
      if account.pw_uid == id { return String(cString: account.pw_name) != name }
    }
    return false
  }
}
