import Linux
import Text

/// The parsed command line: a subcommand with its options and operands.
struct Arguments {
  /// A subcommand of `gestured`. With no subcommand, the program runs the daemon.
  enum Command: String, CaseIterable {
    case daemon = ""
    case replay, record, demo, check, describe, doctor, report, watch, agent, config, pause, resume, learn
    case allowKeys = "allow-keys"
    case udevProperties = "udev-properties"

    /// The options that the command accepts, and the allowed number of operands.
    var grammar: (options: [Option], operands: ClosedRange<Int>) {
      switch self {
      case .daemon: ([.config, .sysfs, .dryRun, .verbose], 0...0)
      case .replay:
        ([.config, .userConfig, .app, .sysfs, .json, .forwarded, .svg, .description, .verbose], 1...Int.max)
      case .record: ([], 0...1)
      case .demo: ([.config, .json, .svg, .verbose], 0...0)
      case .check: ([.config, .userConfig, .json], 0...1)
      case .config: ([.config, .userConfig, .json, .dryRun], 0...Int.max)
      case .allowKeys: ([.revoke], 0...1)
      case .pause: ([], 0...Int.max)
      case .resume: ([], 0...0)
      case .report: ([], 0...1)
      case .agent: ([.config], 0...0)
      case .describe: ([.config, .sysfs], 0...0)
      case .doctor: ([.config, .sysfs, .json], 0...0)
      case .watch, .learn: ([.json], 0...0)
      case .udevProperties: ([], 1...1)
      }
    }
  }

  /// A long option. The raw value is the option's name without the leading `--`.
  enum Option: String, CaseIterable {
    case config, sysfs, forwarded, svg, description, app
    case userConfig = "user-config"
    case dryRun = "dry-run"
    case json, revoke, verbose, help, version

    fileprivate var takesValue: Bool { ![.dryRun, .json, .revoke, .verbose, .help, .version].contains(self) }
  }

  private(set) var command = Command.daemon
  private(set) var operands: [String] = []
  private var values: [Option: String] = [:]

  init(_ words: ArraySlice<String>) throws(Failure) {
    var rest = words
    while let word = rest.popFirst() {
      if word == "--" {
        operands += rest
        break
      }
      // A negative number is an operand for `config set`, and not an option.
      let isNumber = word.dropFirst(word.hasPrefix("-.") ? 2 : 1).first?.isNumber == true
      guard word.hasPrefix("-"), word != "-", !isNumber else {
        operands.append(word)
        continue
      }
      let parts = (word == "-h" ? "--help" : word).split(
        separator: "=", maxSplits: 1, omittingEmptySubsequences: false
      ).map(String.init)
      guard let option = Option.allCases.first(where: { "--" + $0.rawValue == parts[0] }) else {
        throw Self.usageError(
          "unknown option \(parts[0])"
            + suggestion(for: parts[0], among: Option.allCases.map { "--" + $0.rawValue }))
      }
      guard option.takesValue || parts.count == 1 else { throw Self.usageError("\(parts[0]) takes no value") }
      let value = option.takesValue ? parts.dropFirst().first ?? rest.popFirst() ?? "" : ""
      guard !option.takesValue || !value.isEmpty else {
        throw Self.usageError("\(parts[0]) needs \(option == .app ? "an application's id" : "a path")")
      }
      values[option] = value
    }
    if operands.first == "help" { values[.help] = operands.removeFirst() }
    if has(.help) { command = operands.first.flatMap(Command.init) ?? .daemon }
    if !has(.help), !has(.version) { try resolveCommand() }
  }

  func has(_ option: Option) -> Bool { values[option] != nil }

  subscript(option: Option) -> String? { values[option] }

  var sysfs: Sysfs { self[.sysfs].map(Sysfs.init) ?? Sysfs() }

  private mutating func resolveCommand() throws(Failure) {
    if !operands.isEmpty {
      let name = operands.removeFirst()
      guard let named = Command(rawValue: name), named != .daemon else {
        let hint =
          name == "status"
          ? "; gestured doctor says whether everything works"
          : suggestion(for: name, among: Command.allCases.dropFirst().map(\.rawValue))
        throw Self.usageError("unknown command \"\(name)\"" + hint)
      }
      command = named
    }
    let (name, grammar) = (command == .daemon ? "the daemon" : command.rawValue, command.grammar)
    if let stray = Option.allCases.first(where: { has($0) && !grammar.options.contains($0) }) {
      throw Self.usageError("--\(stray.rawValue) does not apply to \(name)")
    }
    guard operands.count >= grammar.operands.lowerBound else { throw Self.usageError("\(name) needs a file") }
    if let extra = operands.dropFirst(grammar.operands.upperBound).first {
      throw Self.usageError("\(name) has no use for \"\(extra)\"")
    }
    if let root = self[.sysfs], !Files.exists(root) {
      throw Failure(.noInput, "there is no folder \(root); --sysfs takes a copy of /sys")
    }
  }

  private static func usageError(_ message: String) -> Failure {
    Failure(.usage, message, ["Run gestured --help for the commands and options."])
  }
}
