import Glibc
import Linux

/// Writes a bug report as a gzip-compressed tar file, using the system's `tar`.
enum Archive {
  /// Writes the archive so that only its owner may read it. The members are stored with user and group 0, so
  /// that they do not identify the user.
  static func write(_ files: [(name: String, text: String)], to path: String) throws(Failure) {
    do throws(SystemError) {
      let bytes = try pack(files)
      let output = try Output(path: path, isPrivate: true)
      output.write { $0 += bytes }
      try output.finish()
    } catch {
      throw Failure(.cannotCreate, "\(error); check the folder, and that tar and gzip are installed")
    }
  }

  private static func pack(_ files: [(name: String, text: String)]) throws(SystemError) -> [UInt8] {
    // Prefer the runtime folder, which is in memory, so that no copy of a recorded touch is left on a disk.
    let parent = environment("XDG_RUNTIME_DIR").flatMap { Files.isWritable($0) ? $0 : nil } ?? "/tmp"
    var template = Array((parent + "/gestured-XXXXXX").utf8CString)
    guard
      let folder = template.withUnsafeMutableBufferPointer({
        String(nullable: $0.baseAddress.flatMap { mkdtemp($0) })
      })
    else { throw SystemError("make a folder in \(parent)") }
    defer {
      for file in files { unlink(folder + "/" + file.name) }
      rmdir(folder)
    }
    for file in files {
      let output = try Output(path: folder + "/" + file.name, isPrivate: true)
      output.write(file.text)
      try output.finish()
    }
    let tar = ["tar", "-czf", "-", "--owner=0", "--group=0", "--numeric-owner", "-C", folder, "--"]
    let (bytes, succeeded) = try Process.output(of: tar + files.map(\.name), adding: ["TAR_OPTIONS": ""])
    guard succeeded else { throw SystemError("pack the report", code: EIO) }
    return bytes
  }
}
