import Agent
import Formats
import Testing
import Wire

private let config = "[command.a]\nrun = [\"echo\", \"$HOME x\"]"
private let command = Event.command(
  GestureUpdate(name: "a", phase: "ended", device: "$(pad)", amount: -1.5, time: 0))

@Test func aCommandGetsItsWordsAndTheGesture() throws {
  let session = try Session(config)
  #expect(session.agent?.request.line == "1 agent level volume command:a\n")
  session.agent?.handle(command)
  #expect(session.programs.map(\.arguments) == [["echo", "$HOME x"]])
  #expect(
    session.programs.first?.variables == [
      "GESTURED_GESTURE": "a", "GESTURED_PHASE": "ended", "GESTURED_DEVICE": "$(pad)",
      "GESTURED_AMOUNT": "-1.500",
    ])
}

@Test func onlyTheRateOfCommandsIsLimited() throws {
  let session = try Session(config)
  for second in 1...3 {
    for _ in 0..<30 { session.agent?.handle(command) }
    #expect(session.programs.count == 10 * second && session.log.count { $0.contains("skipped") } == second)
    session.wait(1000)
  }
}

@Test func aCommandThatCannotStartGivesANotification() throws {
  let session = try Session(config) { $0.missingPrograms = ["echo"] }
  session.agent?.handle(command)
  session.wait(0)
  #expect(session.calls(to: "Notify").map { $0.arguments[4].text?.contains("could not run echo") } == [true])
}

@Test func aFailingCommandHasItsStatusLoggedOnce() throws {
  let session = try Session(config)
  for _ in 0..<3 {
    session.agent?.handle(command)
    session.programs.last?.exit(succeeded: false)
  }
  #expect(session.log.count { $0 == "a: echo exited with status 1" } == 1)
}

@Test(arguments: ["~/bin/x", "echo hi", "$HOME/x"]) func aCommandForAShellIsExplained(program: String) throws
{
  let session = try Session("command.a.run = [\"\(program)\"]")
  session.missingPrograms = [program]
  session.agent?.handle(command)
  #expect(session.log.last?.contains("no shell expands or splits") == true)
}

@Test func aMissingProgramIsNamedOnce() throws {
  let session = try Session(config)
  session.missingPrograms = ["echo"]
  for _ in 0..<3 { session.agent?.handle(command) }
  #expect(session.log.count { $0.hasPrefix("cannot run echo") } == 1)
}

@Test func anEventKeepsItsMeaningBesideFieldsOfAnyShape() {
  let line =
    #"{"event":"level","light":"backlight","name":"p","members":["a",{"b":null}],"value":5,"max":10,"percent":50,"final":true}"#
  #expect(
    JSON(line.utf8).flatMap(Event.init)
      == .level(Level(light: "backlight", name: "p", value: 5, maximum: 10, percent: 50, isFinal: true)))
  for broken in [
    "", "{", "[1]", #"{"event":"future"}"#, #"{"event":"level","value":1e99,"max":0,"percent":"x"}"#,
  ] {
    #expect(JSON(broken.utf8).flatMap(Event.init) == nil)
  }
}
