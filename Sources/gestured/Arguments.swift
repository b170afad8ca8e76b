import Formats
import Linux
import Text

/// The command line.
struct Arguments {
  enum Command: String, CaseIterable {
    case daemon = ""
    case replay, record, demo, check, describe, doctor, report, watch, agent
    case udevProperties = "udev-properties"

    /// The options that it takes, and how many other words.
    fileprivate var grammar: (options: [Option], operands: ClosedRange<Int>) {
      switch self {
      case .daemon: ([.config, .sysfs, .dryRun, .verbose], 0...0)
      case .replay: ([.config, .sysfs, .json, .forwarded, .svg, .description, .verbose], 1...2)
      case .record: ([], 0...1)
      case .demo: ([.config, .json, .svg, .verbose], 0...0)
      case .check: ([.config], 0...1)
      case .report: ([], 0...1)
      case .agent: ([.config], 0...0)
      case .describe, .doctor: ([.config, .sysfs], 0...0)
      case .watch: ([.json], 0...0)
      case .udevProperties: ([], 1...1)
      }
    }
  }

  enum Option: String, CaseIterable {
    case config, sysfs, forwarded, svg, description
    case dryRun = "dry-run"
    case json, verbose, help, version

    fileprivate var takesValue: Bool { [.config, .sysfs, .forwarded, .svg, .description].contains(self) }
  }

  static let help = """
    Drag three fingers up or down on a touchpad or touchscreen to set the screen's brightness.

    Usage:
      gestured [--verbose]       run the daemon; --verbose logs each gesture
      gestured --dry-run         show what came of each touch, or with --verbose every step; change nothing
      gestured doctor            check the service, permissions, devices, backlights and config
      gestured check [FILE]      check the service's or an agent's config, and say what it will do
      gestured report [FILE]     write an archive for a bug report, with the last touches
      gestured describe          print the devices, recognizers, responders and actions as a tree
      gestured watch [--json]    print the brightness as it changes, or every event
      gestured record [DEVICE]   write a touch device's events to standard output, as evemu
      gestured replay FILE       run a recording (evemu or libinput record; - is standard input)
      gestured demo              run a built-in drag; takes --json and --svg like replay
      gestured agent             show the level and run commands in a desktop session

    Options:
      --config FILE        read FILE instead of \(ConfigFile.systemPath)
                           (for agent: instead of ~/.config/gestured/agent.toml)
      --sysfs DIR          use the lights under DIR/class; replay writes them too
      -h, --help           print this help
      --version            print the version

    Options of replay:
      --json               print one JSON object a line
      --verbose            print every step and miss, not one line for each touch
      --forwarded OUT      write what the desktop would get, as evemu
      --svg OUT            draw the fingers, the recognizers' states and the level
      --description FILE   take the device's description from a second file
    """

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
      guard word.hasPrefix("-"), word != "-" else {
        operands.append(word)
        continue
      }
      let parts = (word == "-h" ? "--help" : word).split(
        separator: "=", maxSplits: 1, omittingEmptySubsequences: false
      ).map(String.init)
      guard let option = Option.allCases.first(where: { "--" + $0.rawValue == parts[0] }) else {
        throw Self.misuse(
          "unknown option \(parts[0])"
            + suggestion(for: parts[0], among: Option.allCases.map { "--" + $0.rawValue }))
      }
      guard option.takesValue || parts.count == 1 else { throw Self.misuse("\(parts[0]) takes no value") }
      let value = option.takesValue ? parts.dropFirst().first ?? rest.popFirst() ?? "" : ""
      guard !option.takesValue || !value.isEmpty else { throw Self.misuse("\(parts[0]) needs a path") }
      values[option] = value
    }
    if operands.first == "help" { values[.help] = "" }
    if !has(.help), !has(.version) { try resolveCommand() }
  }

  func has(_ option: Option) -> Bool { values[option] != nil }

  subscript(option: Option) -> String? { values[option] }

  var sysfs: Sysfs { self[.sysfs].map(Sysfs.init) ?? Sysfs() }

  private mutating func resolveCommand() throws(Failure) {
    if !operands.isEmpty {
      let name = operands.removeFirst()
      guard let named = Command(rawValue: name), named != .daemon else {
        throw Self.misuse(
          "unknown command \"\(name)\""
            + suggestion(for: name, among: Command.allCases.dropFirst().map(\.rawValue)))
      }
      command = named
    }
    let (name, grammar) = (command == .daemon ? "the daemon" : command.rawValue, command.grammar)
    if let stray = Option.allCases.first(where: { has($0) && !grammar.options.contains($0) }) {
      throw Self.misuse("--\(stray.rawValue) does not apply to \(name)")
    }
    guard operands.count >= grammar.operands.lowerBound else { throw Self.misuse("\(name) needs a file") }
    if let extra = operands.dropFirst(grammar.operands.upperBound).first {
      throw Self.misuse("\(name) has no use for \"\(extra)\"")
    }
    if let root = self[.sysfs], !Files.exists(root) {
      throw Failure(.noInput, "there is no folder \(root); --sysfs takes a copy of /sys")
    }
  }

  private static func misuse(_ message: String) -> Failure {
    Failure(.usage, message, ["Run gestured --help for the commands and options."])
  }
}
