import Gestures
import Linux
import Testing
import Wire

private let names: Set = ["org.kde.plasmashell", "org.kde.ScreenBrightness", "org.kde.KWin"]

private let monitors = [AgentCapabilities.Control("desktop-display0", maximum: 10000)].compactMap { $0 }
private let laptop = AgentCapabilities(.panel, controls: monitors)

private func display(isInternal: Bool, at value: Int = 5000) -> [String: BusValue] {
  ["IsInternal": .flag(isInternal), "MaxBrightness": .int(10000), "Brightness": .int(value)]
}

/// A laptop whose first display is a monitor.
private func plasma(_ config: String = "") throws -> Session {
  try Session(owning: names, config) {
    $0.objects = [
      "ScreenBrightness": ["DisplaysDBusNames": .list([.text("display0"), .text("display1")])],
      "display0": display(isInternal: false, at: 2500), "display1": display(isInternal: true),
    ]
  }
}

@Test func aDragGoesThroughPowerDevilWithOneIndicatorAndNothingAtTheLift() throws {
  let session = try plasma()
  #expect(session.offer == laptop)
  session.dragThroughDesktop([40, 30])
  #expect(session.calls.map(\.method) == ["Get", "SetBrightness", "SetBrightness"])
  #expect(session.calls.allSatisfy { $0.endpoint.path == "/org/kde/ScreenBrightness/display1" })
  #expect(
    session.calls.dropFirst().map(\.arguments) == [[.int(3994), .unsigned(0)], [.int(2993), .unsigned(0)]])
  #expect(session.calls[2].time - session.calls[1].time == .milliseconds(30))
}

@Test func anotherIndicatorSilencesPlasmas() throws {
  let session = try plasma("indicator = \"notification\"")
  session.dragThroughDesktop([40])
  #expect(session.calls(to: "SetBrightness").map(\.arguments[1]) == [.unsigned(1)])
  #expect(session.calls(to: "Notify").count == 1)
}

@Test func aDragThatChangedNothingStillShowsTheLevel() throws {
  let session = try plasma()
  session.dragThroughDesktop([])
  #expect(session.calls.map(\.method) == ["Get", "brightnessChanged"])
}

@Test(arguments: [7, 100, 496, 9999]) func kwinWritesExactlyTheLevelThatWasAskedFor(maximum: Int) throws {
  let session = try plasma()
  for level in [1, 2, maximum / 3, maximum - 1, maximum] {
    session.request(level, outOf: maximum)
    let value = try #require(session.calls.last?.arguments.first?.int)
    #expect(Int((1 + Double((maximum - 1) * value) / 10000).rounded()) == level)
    session.objects["display1"] = display(isInternal: true, at: value)
    #expect(session.request(nil, outOf: maximum) == .done(level: level))
  }
}

@Test func aSlowDesktopIsReportedBusyAndAFailingOneRefused() throws {
  let session = try plasma()
  session.latency = 2000
  let start = session.now
  #expect(session.request(400) == .done(level: 400))
  let times = [start] + session.lines.map(\.time).filter { $0 > start }
  #expect(zip(times, times.dropFirst()).allSatisfy { $1 - $0 <= .milliseconds(150) })
  session.methods["SetBrightness"] = { _ in nil }
  #expect(session.request(300) == .refused)
}

@Test func anExpiredRequestNeverReachesTheDesktop() throws {
  let session = try plasma()
  #expect(session.request(400, expiringIn: -0.1) == .refused && session.calls.isEmpty)
}

@Test func anAnswerForAServiceThatHasGoneIsDropped() throws {
  let session = try plasma()
  session.latency = 100
  let before = session.lines.count
  session.agent?.handle(.request(LevelRequest(id: 1, light: "backlight", value: 5, maximum: 10, expiry: 99)))
  session.agent?.handle(.hello(version: 1))
  session.wait(1000)
  #expect(session.lines.count == before)
}

@Test func theOfferFollowsPlasmasDisplays() throws {
  let session = try plasma()
  session.objects["ScreenBrightness"] = ["DisplaysDBusNames": .list([.text("display0")])]
  session.emit("DisplayRemoved", .text("display1"))
  #expect(session.offer == AgentCapabilities(controls: monitors))
  #expect(session.request(nil, of: "desktop-display0", outOf: 10000) == .done(level: 2500))
  session.need(RequiredControls(monitors: true))
  #expect(session.hardware.commands == [])
  session.owned = []
  session.wait(0)
  #expect(session.offer == AgentCapabilities() && session.request(400) == .refused)
}

@Test func aPowerDevilThatIsNotReadyIsAskedAgainButNotForEver() throws {
  let (late, broken) = (try Session(owning: names), try Session(owning: names))
  late.wait(1000)
  #expect(late.offer == AgentCapabilities())
  late.objects = try plasma().objects
  late.wait(2000)
  broken.wait(600_000)
  #expect(late.offer == laptop && broken.calls.count == 4)
}

@Test func plasmaLearnsTheLastLevelThatTheServiceWroteToThePanel() throws {
  let session = try plasma()
  session.drag([30, 40])
  session.drag([50], name: "ddcci5")
  session.drag([60], light: "keyboard-backlight")
  #expect(session.calls(to: "SetBrightness").map(\.arguments) == [[.int(3994), .unsigned(1)]])
  #expect(session.calls(to: "keyboardBrightnessChanged").count == 1)
}

@Test func aSettingOfADeviceOrItsCloneReachesTheOther() throws {
  let settings: [String: BusValue] = [
    "tapToClick": .flag(false), "pointerAcceleration": .double(0), "scrollEdge": .flag(false),
    "scrollTwoFinger": .flag(true),
  ]
  let session = try Session(owning: names) {
    $0.clones = [("event3", "event9")]
    for node in ["event3", "event4", "event9"] {
      $0.objects[node] = settings.merging(["sysName": .text(node)]) { $1 }
    }
  }
  func change(_ node: String, _ values: [String: BusValue]) -> [String] {
    let before = session.calls(to: "Set").count
    session.objects[node]?.merge(values) { $1 }
    session.save("kcminputrc")
    return session.calls(to: "Set").dropFirst(before).map {
      "\($0.endpoint.path.fileName) \($0.arguments[1].text ?? "")"
    }
  }
  #expect(change("event3", ["tapToClick": .flag(true)]) == ["event9 tapToClick"])
  #expect(change("event3", ["tapToClick": .flag(false)]) == ["event9 tapToClick"])
  #expect(change("event9", ["pointerAcceleration": .double(0.4)]) == ["event3 pointerAcceleration"])
  #expect(
    change("event3", ["scrollEdge": .flag(true), "scrollTwoFinger": .flag(false)]) == [
      "event9 scrollTwoFinger", "event9 scrollEdge",
    ])
  #expect(change("event4", ["tapToClick": .flag(true)]) == [])
  #expect(session.objects["event3"]?.filter { session.objects["event9"]?[$0.key] != $0.value }.count == 1)

  // A new clone under the old name has changed nothing.
  session.objects["event9"] = settings
  session.emit("deviceAdded", .text("event9"))
  #expect(session.objects["event3"]?["scrollEdge"] == .flag(true))
}
