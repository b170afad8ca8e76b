import Glibc
import Text

/// Another process, as /proc shows it to this user.
package struct RunningProcess {
  /// The programs that run scripts. A script's own name is then among the arguments.
  private static let interpreters = ["python*", "ruby*", "perl*"]

  package let id: String
  /// The kernel's name for the process, which has at most 15 bytes.
  package let name: String
  /// The files that the process has open. The list is empty for another user's process, unless root asks.
  package let files: [String]

  /// The file name of the program or, if the program is an interpreter, of the script that it runs.
  package var program: String {
    let words = ((try? Files.read("/proc/\(id)/cmdline", limit: 4096)) ?? []).split(separator: 0)
      .map { String(decoding: $0, as: UTF8.self) }
    return words.first { word in
      !word.hasPrefix("-") && !Self.interpreters.contains(where: word.fileName.matches)
    }?.fileName ?? name
  }

  /// The ID of the process that started this one.
  package var parent: String? {
    // The fields after the name, which is in brackets and may hold any character, are the state and the parent.
    Files.line("/proc/\(id)/stat")?.split(separator: ")").last?.split(separator: " ").dropFirst().first
      .map(String.init)
  }
}

extension Process {
  /// Returns the other processes that this user can see.
  package static func others() -> [RunningProcess] {
    Files.names(in: "/proc").filter { Int32($0) ?? getpid() != getpid() }.compactMap { id in
      let files = Files.names(in: "/proc/\(id)/fd").compactMap { Files.resolve("/proc/\(id)/fd/\($0)") }
      return Files.line("/proc/\(id)/comm").map { RunningProcess(id: id, name: $0, files: files) }
    }
  }
}
