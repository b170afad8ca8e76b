import Glibc
import Linux

/// A scratch folder that is removed when it is released.
package final class Folder {
  package let path: String

  package init() throws {
    var template = Array(((environment("TMPDIR") ?? "/tmp") + "/gestured-XXXXXX").utf8CString)
    guard mkdtemp(&template) != nil else { throw SystemError("make a scratch folder") }
    path = String(decoding: template.dropLast().map(UInt8.init(bitPattern:)), as: UTF8.self)
  }

  deinit { Self.remove(path) }

  /// Writes a file, making the folders above it, and returns its path.
  @discardableResult
  package func write(_ name: String, _ bytes: some Sequence<UInt8>) throws -> String {
    makeFolders(above: name)
    let file = try Output(path: "\(path)/\(name)")
    file.write { $0 += bytes }
    try file.finish()
    return "\(path)/\(name)"
  }

  package func link(_ name: String, to target: String) {
    makeFolders(above: name)
    symlink("\(path)/\(target)", "\(path)/\(name)")
  }

  private func makeFolders(above name: String) {
    let parts = name.split(separator: "/")
    for count in 1..<parts.count { mkdir(path + "/" + parts.prefix(count).joined(separator: "/"), 0o755) }
  }

  private static func remove(_ path: String) {
    guard unlink(path) != 0 else { return }
    for name in Files.names(in: path) { remove(path + "/" + name) }
    rmdir(path)
  }
}
