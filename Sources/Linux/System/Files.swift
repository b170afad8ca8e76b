import CLinux
import Glibc

/// Helpers that read, list and create files and folders by path.
package enum Files {
  /// The most symbolic links that are followed in a row, which is also the kernel's limit.
  private static let linkLimit = 40

  /// Reads at most `limit` bytes from the start of a file.
  package static func read(_ path: String, limit: Int) throws(SystemError) -> [UInt8] {
    let file = try Descriptor(path: path, flags: O_RDONLY)
    var bytes: [UInt8] = []
    while bytes.count < limit,
      try file.read(into: &bytes, limit: min(limit - bytes.count, 4096), from: path) > 0
    {}
    return bytes
  }

  /// Returns the first line of a small file, such as a sysfs attribute, or nil if the file cannot be read.
  package static func line(_ path: String) -> String? {
    (try? read(path, limit: 256)).map {
      String(decoding: $0.prefix { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }, as: UTF8.self)
    }
  }

  /// Returns the sorted names in a folder, or no names if the folder cannot be read.
  package static func names(in folder: String) -> [String] { unsortedNames(in: folder).sorted() }

  /// Returns the names in a folder, in the order in which the kernel lists them.
  static func unsortedNames(in folder: String) -> [String] {
    guard let stream = opendir(folder) else { return [] }
    defer { closedir(stream) }
    var names: [String] = []
    while let entry = readdir(stream), let name = entry.pointer(to: \.d_name) {
      names.append(String(cString: UnsafeRawPointer(name).assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }
  }

  /// Returns the absolute path with every symbolic link followed, or nil if the file does not exist.
  package static func resolve(_ path: String) -> String? {
    let resolved = realpath(path, nil)
    defer { free(resolved) }
    return String(nullable: resolved)
  }

  /// Returns the path that a symbolic link leads to, even if no file is there. Any other path is returned
  /// unchanged.
  package static func target(of path: String) -> String {
    // The buffer holds `CChar`, because for an array of `UInt8` Swift 6.0 passes the array's own address as
    // the `char *`.
    var target = path
    var text = [CChar](repeating: 0, count: Int(PATH_MAX))
    for _ in 0..<linkLimit {
      let count = readlink(target, &text, Int(PATH_MAX))
      guard count > 0 else { break }
      let next = String(decoding: text[..<count].map(UInt8.init(bitPattern:)), as: UTF8.self)
      target = next.hasPrefix("/") ? next : target.parentPath + "/" + next
    }
    return target
  }

  /// Creates an empty file and the folders above it. Returns false if the file already exists or cannot be
  /// created.
  package static func create(_ path: String) -> Bool {
    try? makeFolder(path.parentPath)
    return (try? Descriptor(path: path, flags: O_WRONLY | O_CREAT | O_EXCL)) != nil
  }

  /// Creates a folder and any missing folders above it, with access for the user alone.
  static func makeFolder(_ path: String) throws(SystemError) {
    guard path != path.parentPath, !exists(path) else { return }
    try makeFolder(path.parentPath)
    if mkdir(path, 0o700) != 0, errno != EEXIST { throw SystemError("make the folder \(path)") }
  }

  package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

  package static func isWritable(_ path: String) -> Bool { access(path, W_OK) == 0 }

  /// Returns whether a user with only these groups may write a file, according to the file's mode or its
  /// access control list.
  package static func isWritable(_ path: String, byGroups names: [String]) -> Bool {
    let groups = names.compactMap { getgrnam($0)?.pointee.gr_gid }
    var status = stat()
    guard stat(path, &status) == 0 else { return false }
    let isGroupWritable = status.st_mode & S_IWGRP != 0
    if status.st_mode & S_IWOTH != 0 || isGroupWritable && groups.contains(status.st_gid) { return true }
    // If a file has an access control list, the group bits of its mode are the list's mask.
    guard isGroupWritable, let list = acl_get_file(path, acl_type_t(ACL_TYPE_ACCESS)) else { return false }
    defer { acl_free(UnsafeMutableRawPointer(list)) }
    var entry: acl_entry_t?
    while acl_get_entry(list, entry == nil ? ACL_FIRST_ENTRY : ACL_NEXT_ENTRY, &entry) == 1 {
      var tag = ACL_UNDEFINED_TAG
      var rights: acl_permset_t?
      guard acl_get_tag_type(entry, &tag) == 0, tag == ACL_GROUP, acl_get_permset(entry, &rights) == 0,
        acl_get_perm(rights, acl_perm_t(ACL_WRITE)) == 1, let group = acl_get_qualifier(entry)
      else { continue }
      defer { acl_free(group) }
      if groups.contains(group.load(as: gid_t.self)) { return true }
    }
    return false
  }
}

extension String {
  /// The path of the folder that contains this path.
  package var parentPath: String {
    lastIndex(of: "/").map { $0 == startIndex ? "/" : String(self[..<$0]) } ?? "."
  }

  /// The last component of this path.
  package var fileName: String { split(separator: "/").last.map(String.init) ?? self }
}
