import Formats

extension Arguments {
  private static let usage = """
    gestured [--verbose]           run the daemon; --verbose logs each gesture
    gestured --dry-run             show which gesture each touch was, or why it was none
    gestured doctor                find out why gestures do not work, and how to fix that
    gestured check [FILE]          check the system's config and your own, and say what they will do
    gestured config get [KEY]      print a setting in force, or all of them
    gestured config set KEY VALUE  change a setting in your own file
    gestured config unset KEY      go back to the system's value for a setting, or remove a gesture
    gestured config undo           take back the last change that gestured config made
    gestured config reset          go back to the system's settings, and keep your old file as a backup
    gestured learn                 wait for a gesture, and print the settings that describe it
    gestured allow-keys [USER]     let your own gestures press keys, with an administrator's password
    gestured pause [DURATION]      leave every touch to the desktop, as in pause 30m, until resume
    gestured resume                end a pause
    gestured report [FILE]         write an archive for a bug report, with the last touches
    gestured describe              print each device's gestures and what they do, as a tree
    gestured watch [--json]        print the brightness as it changes, or every event
    gestured record [DEVICE]       write a touch device's events to standard output, as evemu
    gestured replay FILE...        run recordings (evemu or libinput record; - is standard input)
    gestured demo                  run a built-in drag
    gestured agent                 show the level and run commands in a desktop session
    """

  private static let configExamples = """
    Examples:
      Make the drag slower:
        gestured config set gesture.brightness.travel 90
      Add a whole gesture, by giving its table in braces:
        gestured config set gesture.browser '{ type = "tap", fingers = 4, run = "firefox --new-window" }'
      Make several changes together, or none of them:
        gestured config unset gesture.browser.run set gesture.browser.action play-pause
    """

  /// The help for the command that was named, or the general help if no command was named.
  var helpText: String {
    let usage = Self.usage.split(separator: "\n").map { "  " + $0 }
    let own = usage.filter { $0.hasPrefix("  gestured \(command.rawValue) ") }
    guard command != .daemon, !own.isEmpty else {
      let purpose =
        "Drag three fingers up or down on a touchpad or touchscreen to set the screen's brightness."
      let options = [Option.config, .sysfs, .help, .version].map { $0.help(for: command) }
      return ([purpose, "", "Usage:"] + usage + ["", "Options:"] + options).joined(separator: "\n")
        + "\n\ngestured COMMAND --help lists a command's own options."
    }
    let options = (command.grammar.options + [.help]).map { $0.help(for: command) }
    let examples = command == .config ? ["", Self.configExamples] : []
    return (["Usage:"] + own + examples + ["", "Options:"] + options).joined(separator: "\n")
  }
}

extension Arguments.Option {
  fileprivate func help(for command: Arguments.Command) -> String {
    let usual = command == .agent ? "~/.config/gestured/agent.toml" : ConfigFile.systemPath
    let (operand, text) =
      switch self {
      case .config:
        ("FILE", command == .demo ? "take the settings from FILE" : "read FILE instead of \(usual)")
      case .userConfig: ("FILE", "read FILE instead of your personal file")
      case .sysfs: ("DIR", "\(command == .replay ? "read and write" : "use") the lights under DIR/class")
      case .app: ("ID", "act as if this application had the focus")
      case .forwarded: ("OUT", "write what the desktop would get, as evemu; - is standard output")
      case .svg: ("OUT", "draw the fingers, the recognizers' states and the level")
      case .description: ("FILE", "take the device's description from a second file")
      case .json: ("", "print JSON")
      case .verbose: ("", "print every step and miss, not one line for each touch")
      case .dryRun:
        (
          "",
          command == .config
            ? "say what the change would cost, and do not save it" : "show what each touch does"
        )
      case .revoke: ("", "take the consent back")
      case .help: ("", "print this help")
      case .version: ("", "print the version")
      }
    let name = "--\(rawValue) \(operand)"
    return "  " + name + String(repeating: " ", count: max(21 - name.count, 1)) + text
  }
}
