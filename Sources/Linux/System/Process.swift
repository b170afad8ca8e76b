import Glibc

/// Functions that start, find and watch other processes.
package enum Process {
  /// The ID of the user who runs this process.
  package static var user: uid_t { getuid() }

  /// Opens `/dev/null` read-only on each standard descriptor that is closed, so that writes to it fail.
  /// Otherwise the next file to be opened would take that descriptor's number.
  package static func reserveStandardDescriptors() {
    for number in STDIN_FILENO...STDERR_FILENO where fcntl(number, F_GETFD) < 0 {
      _ = open("/dev/null", O_RDONLY)
    }
  }

  /// Starts a program with no shell, no input, and no signal blocked or ignored, and returns its process ID.
  /// If `output` is given, standard output goes to that descriptor and standard error is discarded.
  static func spawn(_ arguments: [String], adding variables: [String: String], output: Int32? = nil)
    throws(SystemError) -> pid_t
  {
    var inherited: [String] = []
    while let entry = String(nullable: environ[inherited.count]) { inherited.append(entry) }
    let kept = inherited.filter { variables[String($0.prefix { $0 != "=" })] == nil }
    let words = arguments.map { strdup($0) }
    let entries = (kept + variables.map { "\($0)=\($1)" }).map { strdup($0) }
    var attributes = posix_spawnattr_t()
    var files = posix_spawn_file_actions_t()
    var noSignals = sigset_t()
    posix_spawnattr_init(&attributes)
    posix_spawn_file_actions_init(&files)
    defer {
      for text in words + entries { free(text) }
      posix_spawnattr_destroy(&attributes)
      posix_spawn_file_actions_destroy(&files)
    }
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    var allSignals = sigset_t()
    sigfillset(&allSignals)
    posix_spawnattr_setsigdefault(&attributes, &allSignals)
    // In a process group of its own, a launched program outlives a Ctrl-C or a hangup that ends its parent.
    let group = output == nil ? POSIX_SPAWN_SETPGROUP : 0
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | group))
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
    if let output {
      posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO)
      posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0)
    }
    var id: pid_t = 0
    let code = posix_spawnp(&id, arguments.first ?? "", &files, &attributes, words + [nil], entries + [nil])
    guard code == 0 else { throw SystemError("run \(arguments.first ?? "")", code: code) }
    return id
  }

  /// Replaces this program with another through `execv`, and returns only if that failed.
  package static func become(_ arguments: [String]) -> SystemError {
    let words = arguments.map { strdup($0) }
    defer { for word in words { free(word) } }
    execv(arguments.first ?? "", words + [nil])
    return SystemError("run \(arguments.first ?? "")", code: errno)
  }
}
