import Glibc

/// Identifies the file that a path leads to, so that two paths can be compared however they are spelled or
/// linked.
package enum FileIdentity: Equatable {
  case file(device: dev_t, inode: ino_t)
  /// The file does not exist yet, so it is identified by its path with the folder's links resolved.
  case place(String)

  /// Fails for anything but a regular or missing file. A pipe or `/dev/null` holds no data that overwriting
  /// could destroy.
  package init?(_ path: String) {
    var status = stat()
    guard stat(path, &status) == 0 else {
      self = .place((Files.resolve(path.parentPath) ?? path.parentPath) + "/" + path.fileName)
      return
    }
    guard status.st_mode & S_IFMT == S_IFREG else { return nil }
    self = .file(device: status.st_dev, inode: status.st_ino)
  }
}
