import CLinux
import Glibc

/// A file that is read, changed and replaced atomically. Its folder is locked with `flock`, so other gestured
/// commands that edit there wait until this value is released.
package struct EditedFile {
  /// The file's path with symbolic links followed, so that replacing the file leaves a link to it intact.
  private let target: String
  private let folder: Descriptor

  /// Creates the folders above `path`, and locks the file's folder. The file may be missing, even if `path`
  /// is a symbolic link.
  package init(path: String) throws(SystemError) {
    target = Files.target(of: path)
    try Files.makeFolder(target.parentPath)
    folder = try Descriptor(path: target.parentPath, flags: O_RDONLY | O_DIRECTORY)
    try attempt("lock \(target.parentPath)") { flock(folder.number, LOCK_EX) }
  }

  /// Reads up to `limit` bytes of the file. A missing file reads as empty.
  package func read(limit: Int) throws(SystemError) -> [UInt8] {
    do { return try Files.read(target, limit: limit) } catch {
      guard error.code == ENOENT else { throw error }
      return []
    }
  }

  /// Gives the present contents a second name beside the file, which `replace` leaves alone, and returns that
  /// name. No earlier backup is overwritten.
  package func backUp() throws(SystemError) -> String {
    var backup = target + ".old"
    for number in 2... {
      guard link(target, backup) != 0 else { break }
      guard errno == EEXIST else { throw SystemError("keep the old settings as \(backup)") }
      backup = "\(target).old\(number)"
    }
    return backup
  }

  /// Replaces the file's contents by renaming a new file over it, so a reader finds either the old bytes or
  /// the new, whatever fails. The file keeps its mode and its owner.
  package func replace(with bytes: [UInt8]) throws(SystemError) {
    var old = stat()
    let exists = stat(target, &old) == 0
    if exists {
      // These checks are needed because a rename would also replace a read-only file, or a device such as
      // /dev/null.
      guard old.st_mode & S_IFMT == S_IFREG else { throw SystemError("replace \(target)", code: EINVAL) }
      try attempt("write \(target)") { access(target, W_OK) }
    }
    let draft = "\(target.parentPath)/.\(target.fileName).new"
    unlink(draft)
    do throws(SystemError) {
      let file = try Descriptor(path: draft, flags: O_WRONLY | O_CREAT | O_EXCL, mode: exists ? 0o600 : 0o666)
      if exists {
        // A failure is ignored, because only root may change a file's owner. It matters only for root too,
        // who would otherwise become the owner of a user's file.
        _ = fchown(file.number, old.st_uid, old.st_gid)
        try attempt("set the mode of \(draft)") { fchmod(file.number, old.st_mode & 0o777) }
      }
      try writeAll(bytes, to: file.number, target)
      try attempt("write \(target)") { fsync(file.number) }
      try attempt("replace \(target)") { rename(draft, target) }
    } catch {
      unlink(draft)
      throw error
    }
  }
}
