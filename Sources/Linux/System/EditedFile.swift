import CLinux
import Glibc

/// A file that is read, changed and replaced in one step. Other editors of its folder wait until this is released.
package struct EditedFile {
  /// The file itself, so that a link to it stays a link.
  private let target: String
  private let folder: Descriptor

  /// Makes the folders above `path`. The file may be missing, also at the end of a link.
  package init(path: String) throws(SystemError) {
    let target = Files.target(of: path)
    try Files.makeFolder(target.parentPath)
    let folder = try Descriptor(path: target.parentPath, flags: O_RDONLY | O_DIRECTORY)
    try attempt("lock \(target.parentPath)") { flock(folder.number, LOCK_EX) }
    self.target = target
    self.folder = folder
  }

  /// A missing file is empty.
  package func read(limit: Int) throws(SystemError) -> [UInt8] {
    do { return try Files.read(target, limit: limit) } catch {
      guard error.code == ENOENT else { throw error }
      return []
    }
  }

  /// A reader finds the old bytes or the new, whatever fails. The file keeps its mode and its owner.
  package func replace(with bytes: [UInt8]) throws(SystemError) {
    var old = stat()
    let exists = stat(target, &old) == 0
    if exists {
      // A rename would replace a read-only file too, or a device such as /dev/null.
      guard old.st_mode & S_IFMT == S_IFREG else { throw SystemError("replace \(target)", code: EINVAL) }
      try attempt("write \(target)") { access(target, W_OK) }
    }
    let draft = "\(target.parentPath)/.\(target.fileName).new"
    unlink(draft)
    do throws(SystemError) {
      let file = try Descriptor(path: draft, flags: O_WRONLY | O_CREAT | O_EXCL, mode: exists ? 0o600 : 0o666)
      if exists {
        // Only root can give a file away, and only root would otherwise take it from its owner.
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
