import Config
import Formats
import Linux
import Text

/// Changes a user's personal file for `gestured config`, and holds the lock on its folder meanwhile.
struct PersonalFileEditor {
  /// One key to set, or to remove if `value` is nil.
  struct Step {
    let key: SettingKey
    let value: ConfigNode?
  }

  /// The file that records the last change: the edited file's path, its new contents and its old ones, with a zero byte
  /// between them. Only the old contents can hold such a byte themselves.
  private static var undoPath: String { UserFolder.state + "/gestured/undo" }

  private let path: String
  private let file: EditedFile
  /// The file's contents before any change.
  let old: [UInt8]

  init(path: String) throws(SystemError) {
    self.path = path
    file = try EditedFile(path: path)
    old = try file.read(limit: ConfigFile.sizeLimit + 1)
  }

  /// Returns the file's contents after the steps, with the new warnings or the errors that remain. The steps are
  /// refused unless the service would accept the result, or they improve a file that already had errors.
  func preview(_ steps: [Step], over system: Config) throws -> (bytes: [UInt8], remarks: [Problem]) {
    var document = try Failure.convertingConfigErrors(path) { () throws(ConfigError) in try Document(old) }
    let before = Result { () throws(ConfigError) in try ConfigFile.config(personal: old, over: system) }
    for step in steps {
      if let value = step.value {
        try document.set(step.key, to: value)
      } else {
        try document.unset(step.key)
      }
    }
    do throws(ConfigError) {
      let config = try ConfigFile.config(personal: document.bytes, over: system)
      let known = ((try? before.get())?.warnings ?? []).map(\.message)
      return (document.bytes, config.warnings.filter { !known.contains($0.message) })
    } catch {
      guard case .failure(let earlier) = before else { throw error }
      let lasting = earlier.problems.filter { error.problems.map(\.message).contains($0.message) }
      let isNew = error.problems.count > lasting.count
      // A user fixes several errors one at a time, so errors may remain. Removing a key is always allowed,
      // because a removal can reveal an error that the key was hiding.
      let onlyRemoves = steps.allSatisfy { $0.value == nil }
      guard document.bytes != old, onlyRemoves || !isNew && lasting.count < earlier.problems.count else {
        // Errors that the file already had get a line number. New errors do not, because the edit is not saved.
        if lasting.isEmpty { throw error }
        throw Failure(lasting, in: path)
      }
      return (document.bytes, error.problems)
    }
  }

  /// Saves new contents in a way that `undo` can take back. Returns false if they are the old ones.
  @discardableResult
  func save(_ bytes: [UInt8]) throws(SystemError) -> Bool {
    guard bytes != old else { return false }
    try file.replace(with: bytes)
    // The change stands even where its record cannot be kept, and `undo` then says that it knows of none.
    if old.count <= ConfigFile.sizeLimit, Self.undoPath.parentPath != Files.target(of: path).parentPath {
      try? EditedFile(path: Self.undoPath).replace(with: path.utf8 + [0] + bytes + [0] + old)
    }
    return true
  }

  /// Empties the file, whatever it holds, and returns the name under which its old contents are kept beside it.
  func reset() throws(SystemError) -> String? {
    guard !old.isEmpty else { return nil }
    let backup = try file.backUp()
    try save([])
    return backup
  }

  /// Takes back the last change, unless something else has changed the file since.
  func undo() throws {
    let record = ((try? Files.read(Self.undoPath, limit: 3 * ConfigFile.sizeLimit)) ?? [])
      .split(separator: 0, maxSplits: 2, omittingEmptySubsequences: false)
    guard record.count == 3, record[0].elementsEqual(path.utf8), record[1].elementsEqual(old) else {
      throw Failure(
        .noInput, "nothing was undone, because gestured config did not make the last change to \(path)")
    }
    try save(Array(record[2]))
  }
}
