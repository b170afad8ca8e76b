import Config
import Formats
import TestSupport
import Testing
import Text

@Test(arguments: [
  ("  firefox \t--new-window\n", ["firefox", "--new-window"]),
  (#"a 'b  c' "d 'e'" f\ g"#, ["a", "b  c", "d 'e'", "f g"]),
  (#"a '' "" x''y"#, ["a", "", "", "xy"]),
  (#"a "\$ \" \\ \n" '\'"#, ["a", #"$ " \ \n"#, #"\"#]),
  ("sh -c 'date | wall; echo $HOME ~'", ["sh", "-c", "date | wall; echo $HOME ~"]),
  ("a \\\n b", ["a", "b"]), ("open a#b c~ *.png 'é'", ["open", "a#b", "c~", "*.png", "é"]),
])
func aLineIsSplitAsAShellSplitsIt(line: String, words: [String]) throws {
  #expect(try line.shellWords() == words)
}

@Test(arguments: [
  "a | b", "a; b", "a && b", "a > b", "a $B", #"a "$B""#, "a `b`", "~/a", "a # b", "a\nb", "a 'b",
])
func aLineThatNeedsAShellIsRefused(line: String) {
  #expect(throws: ShellWordsError.self) { try line.shellWords() }
}

@Test func aGesturesOwnCommandNeverReachesTheService() throws {
  let toml = "[gesture.hello]\ntype = 'tap'\nfingers = 4\nrun = 'secret --word'\n"
  let file = try PersonalFile(ConfigFile.parse(Array(toml.utf8)))
  #expect(file.agent.commands == ["hello": ["secret", "--word"]])
  #expect(!file.settings.outline.joined().contains("secret"))
  #expect(try Config(personal: toml, over: "").settings.defaults.bindings.last?.action.name == .command)
  #expect(problems(toml).contains { $0.contains("~/.config/gestured/gestured.toml") })
}
