import Agent
import Formats
import Testing
import Wire

private let config = "[command.a]\nrun = [\"echo\", \"$HOME x\"]"
private let command = Event.command(
  GestureUpdate(name: "a", phase: "ended", device: "$(pad)", amount: -1.5, time: 0))

@Test func aCommandGetsItsWordsAndTheGesture() throws {
  let session = try Session(config)
  #expect(session.agent?.request.line == "1 agent level command:a\n")
  session.agent?.handle(command)
  #expect(session.programs.map(\.arguments) == [["echo", "$HOME x"]])
  #expect(
    session.programs.first?.variables == [
      "GESTURED_GESTURE": "a", "GESTURED_PHASE": "ended", "GESTURED_DEVICE": "$(pad)",
      "GESTURED_AMOUNT": "-1.500",
    ])
}

@Test(arguments: [(true, 10), (false, 8)]) func commandsAreLimited(areQuick: Bool, limit: Int) throws {
  let session = try Session(config)
  for _ in 0..<30 {
    session.agent?.handle(command)
    if areQuick { session.programs.last?.exit() }
  }
  #expect(session.programs.count == limit && session.log.count { $0.contains("skipped") } == 1)
  session.programs[0].exit()
  session.wait(1000)
  session.agent?.handle(command)
  #expect(session.programs.count == limit + 1)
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
