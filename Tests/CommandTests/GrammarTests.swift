import Foundation
import Linux
import Testing

@testable import gestured

/// The commands that people type. udev alone runs `udev-properties`.
private let commands = Arguments.Command.allCases.filter { $0 != .daemon && $0 != .udevProperties }
private let repository = #filePath.parentPath.parentPath.parentPath

private func lines(of path: String) throws -> [String] {
  try String(contentsOfFile: repository + "/" + path, encoding: .utf8).replacing("\\\n", with: "")
    .split(separator: "\n").map { $0.trimmingCharacters(in: .whitespaces) }
}

/// Returns the long options that a text names, apart from those that every command takes.
private func options(in text: String) -> Set<String> {
  Set(text.matches(of: /--([a-z][a-z-]+)/).map { String($0.1) }).subtracting(["help", "version"])
}

extension Arguments.Command {
  fileprivate var optionNames: Set<String> { Set(grammar.options.map(\.rawValue)) }
}

@Test(arguments: commands + [.daemon]) private func bashOffersACommandsOptions(command: Arguments.Command)
  throws
{
  let script = """
    source \(repository)/packaging/completions/gestured.bash; COMP_WORDS=(gestured \(command.rawValue) --)
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gestured gestured -- x; echo "${COMPREPLY[@]}"
    """
  let offered = try Linux.Process.output(of: ["bash", "-c", script]).bytes
  #expect(options(in: String(decoding: offered, as: UTF8.self)) == command.optionNames)
}

@Test(arguments: commands) private func zshOffersACommandsOptions(command: Arguments.Command) throws {
  let text = try lines(of: "packaging/completions/gestured.zsh").joined(separator: "\n")
  var branch =
    text.matches(of: /(?m)^([a-z |-]+)\)\s+(_arguments.*)/)
    .first { $0.1.split(separator: " ").contains(command.rawValue[...]) }.map { String($0.2) } ?? ""
  for variable in text.matches(of: /local (\w+)='(.*)'/) {
    branch.replace("$" + variable.1, with: variable.2)
  }
  #expect(text.contains("'\(command.rawValue):") && options(in: branch) == command.optionNames)
}

@Test(arguments: commands) private func fishOffersACommandsOptions(command: Arguments.Command) throws {
  let rules = try lines(of: "packaging/completions/gestured.fish")
  let offered = rules.compactMap { rule -> String? in
    let rule = rule.replacing("$replay", with: "'__fish_seen_subcommand_from replay'")
    guard let match = rule.firstMatch(of: /(not )?__fish_seen_subcommand_from ([a-z -]+).* -l (\S+)/) else {
      return nil
    }
    return match.2.split(separator: " ").contains(command.rawValue[...]) == (match.1 == nil)
      ? String(match.3) : nil
  }
  #expect(rules.contains { $0.contains("-a \(command.rawValue) ") } && Set(offered) == command.optionNames)
}

@Test(arguments: commands) private func theManPageGivesACommandsOptions(command: Arguments.Command) throws {
  let page = try lines(of: "docs/man/gestured.1").joined(separator: "\n").replacing("\\-", with: "-")
  let section = try #require(page.firstMatch(of: /(?s)\.SH COMMANDS(.*?)\.SH/)).1
  // The entries of a command's own options, which begin with a dash, stay inside the command's entry.
  let entries = section.split(separator: /\.TP\n\.BR (?="?[a-z])/).filter {
    $0.prefix { $0 != "\n" }.split { !$0.isLetter && $0 != "-" }.contains(command.rawValue[...])
      && $0.trimmingPrefix("\"").hasPrefix(command == .resume ? "pause" : command.rawValue)
  }
  #expect(!entries.isEmpty && options(in: entries.joined()) == command.optionNames)
}
