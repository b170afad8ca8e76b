import Agent
import Config
import Formats
import TestSupport
import Testing
import Wire

private let refusal = PersonalFileResult.Refusal(line: 2, column: 1, reason: "backlight.min: too low")

extension Session {
  var said: [PersonalLine] {
    lines.compactMap { if case .personal(let line) = $0.line { line } else { nil } }
  }

  fileprivate var notifications: [String] { calls(to: "Notify").compactMap { $0.arguments[4].text } }

  /// The settings of the last file that was sent.
  fileprivate var sentFile: String {
    let settings =
      said.split(omittingEmptySubsequences: false) { if case .apply = $0 { true } else { false } }
      .dropLast().last ?? []
    let outline = settings.compactMap {
      if case .setting(let bytes) = $0 { String(decoding: bytes, as: UTF8.self) } else { nil }
    }
    return ConfigNode(outline: outline)?.toml ?? "broken"
  }

  fileprivate func savePersonal(_ toml: String) {
    agent?.personal.load("mine.toml") { () throws(ConfigError) in
      try PersonalFile(ConfigFile.parse(Array(toml.utf8)))
    }
    wait(0)
  }

  fileprivate func answer(_ refusal: PersonalFileResult.Refusal? = nil) {
    let id = said.compactMap { if case .apply(let id) = $0 { id } else { nil } }.last ?? 0
    agent?.handle(.verdict(PersonalFileResult(id: id, refusal: refusal)))
    wait(0)
  }
}

@Test func aFileHoldsOnlyOnceTheServiceHasAcceptedIt() throws {
  let session = try Session(owning: ["org.freedesktop.Notifications"])
  session.savePersonal("command.a.run = [\"x\"]\nbacklight.min = 5")
  #expect(session.sentFile == "")
  session.answer()
  #expect(session.sentFile == "[backlight]\nmin = 5\n" && session.agent?.request.commands == [])
  session.answer()
  #expect(session.agent?.request.commands == ["a"])

  for _ in 0..<2 {
    session.savePersonal("command.b.run = [\"x\"]\nbacklight.min = 0")
    session.answer(refusal)
  }
  #expect(session.agent?.request.commands == ["a"])
  #expect(session.notifications == ["mine.toml, line 2: backlight.min: too low"])

  // A service that has started again gets the good file, and then the newest.
  for event in [Event.hello(version: 1), .invitation] { session.agent?.handle(event) }
  #expect(session.sentFile == "[backlight]\nmin = 5\n")
  session.answer()
  #expect(session.sentFile == "[backlight]\nmin = 0\n")
  session.answer(refusal)
  #expect(session.notifications.count == 1)
}

@Test func aFileThatIsNotTOMLIsToldOfOnceAndNeverSent() throws {
  let session = try Session(owning: ["org.freedesktop.Notifications"])
  session.answer()
  let before = session.said
  for _ in 0..<2 { session.savePersonal("\n\n[backlight") }
  #expect(session.said == before && session.notifications.map { $0.prefix(18) } == ["mine.toml, line 3:"])
  session.savePersonal("")
  session.answer()
  session.savePersonal("\n\n[backlight")
  #expect(session.notifications.count == 2)
}

@Test func aFlickeringFocusIsPacedAndEndsRight() throws {
  let session = try Session(owning: ["org.gestured.Shell"])
  for number in 0...1000 {
    session.emit("StateChanged", .text("app\(number)"), .flag(true), .text("enabled"))
    session.wait(1)
  }
  session.wait(50)
  let last = PersonalLine.focus(FocusedWindow(application: "app1000", isFullscreen: true))
  #expect(session.said.count < 25 && session.said.last == last)
  session.wait(50)
  session.agent?.handle(.invitation)
  #expect(session.said.count { $0 == last } == 2)
  session.emit("PauseRequested", .flag(true))
  #expect(session.said.last == .pause(.begin(seconds: nil)))
}

@Test func everyLineReadsBackAndFitsTheSocket() {
  let lines: [PersonalLine] = [
    .focus(FocusedWindow(isFullscreen: true, canCancelTouches: true)),
    .focus(FocusedWindow()), .focus(FocusedWindow(application: "a b\nresume %é", isFullscreen: true)),
    .switchedOff([]),
    .switchedOff(["Pad 1", "\n"]), .commands(["a", "b"]), .pause(.begin(seconds: 5)), .pause(.end),
    .apply(id: 7), .rotation(OutputRotations(builtIn: 90, external: 270)),
  ]
  for line in lines.map(AgentLine.personal) {
    #expect(AgentLine(ArraySlice(line.text.utf8.dropLast())) == line)
  }
  let crowd = PersonalLine.switchedOff(Set((0..<100).map { String(repeating: "é", count: $0) }))
  #expect(AgentLine.personal(crowd).text.utf8.count <= SubscribeRequest.lineLimit)
}
