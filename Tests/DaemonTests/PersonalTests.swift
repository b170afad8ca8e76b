import Config
import Daemon
import Linux
import TestSupport
import Testing
import Wire

private let inverted = "gesture.brightness.invert = true"
private let other: UInt32 = 1001

extension Machine {
  func say(_ lines: PersonalLine..., as client: ClientID = 1) { say(lines, as: client) }

  fileprivate func say(_ lines: [PersonalLine], as client: ClientID = 1) {
    for line in lines {
      post(.client(client, .line(ArraySlice(AgentLine.personal(line).text.utf8.dropLast()))))
    }
  }

  fileprivate func send(_ toml: String, as client: ClientID = 1) throws {
    say(try PersonalLine.sending(toml), as: client)
    wait(1000)
  }

  fileprivate func seat(_ user: UInt32, isGreeter: Bool = false) {
    post(.seat(.sessionChanged(Seat.Session(id: "\(user)", user: user, isGreeter: isGreeter))))
  }

  /// Which way a drag up moves the level.
  fileprivate func direction() -> Int {
    level = 500
    play(drag)
    return ((level ?? 500) - 500).signum()
  }

  fileprivate func refusal(to client: ClientID = 1) -> PersonalFileResult.Refusal? {
    heard(by: client).compactMap { if case .verdict(let verdict) = $0 { verdict } else { nil } }.last?.refusal
  }

  static func withAgent(_ personal: String = "", over system: String = "") throws -> Machine {
    let machine = try Machine(system)
    machine.connect(1, "1 agent")
    try machine.send(personal)
    return machine
  }
}

@Test func settingsHoldOnlyWhileTheirUserHasTheSeat() throws {
  let machine = try Machine.withAgent(inverted)
  machine.connect(2, user: other, "1 agent")
  try machine.send("gesture.brightness.enabled = false", as: 2)
  #expect(machine.direction() == -1)
  machine.seat(other)
  #expect(machine.direction() == 1)
  try machine.send("gesture.brightness.enabled = false", as: 2)
  #expect(machine.direction() == 0)
  machine.seat(Machine.user, isGreeter: true)
  #expect(machine.direction() == 1)
  machine.seat(Machine.user)
  #expect(machine.direction() == -1 && machine.pad.clones == 1)
}

@Test func rootsAgentChangesNothingForTheUserAtTheSeat() throws {
  let machine = try Machine()
  machine.connect(1, user: 0, "1 agent")
  try machine.send(inverted)
  #expect(machine.direction() == 1)
}

@Test func aLostAgentLeavesTheSystemsSettingsAndNoPause() throws {
  let machine = try Machine.withAgent(inverted)
  machine.connect(2, "1 pause")
  machine.post(.client(2, .closed))
  machine.say(.switchedOff([machine.pad.record.name]))
  #expect(machine.direction() == 0)
  machine.post(.client(1, .closed))
  #expect(machine.direction() == 1 && machine.pad.clones == 1)
}

@Test func aRefusedFileKeepsTheLastGoodOneAndStaysOutOfTheJournal() throws {
  let machine = try Machine.withAgent(inverted)
  try machine.send("\n\nsecret = 1")
  #expect(machine.refusal()?.line == 3 && machine.refusal()?.reason.contains("secret") == true)
  #expect(machine.direction() == -1 && !machine.log.joined().contains("secret"))
  try machine.send("")
  #expect(machine.refusal() == nil && machine.direction() == 1)
}

@Test func aNewSystemFileJudgesThePersonalOneAgain() throws {
  let machine = try Machine.withAgent(inverted + "\nbacklight.min = 5")
  try machine.reload("backlight.min = 10")
  #expect(machine.daemon.settings.defaults.backlight.minimum == 10)
  machine.wait(1000)
  #expect(machine.refusal()?.line == 2 && machine.direction() == 1)
  try machine.reload("backlight.max = 90")
  machine.wait(1000)
  #expect(machine.refusal() == nil && machine.direction() == -1)
  #expect(machine.daemon.settings.defaults.backlight.maximum == 90)
}

@Test func aClientThatMisbehavesChangesNothing() throws {
  let machine = try Machine.withAgent(inverted)
  for client in 2...5 { machine.connect(client, "1 agent") }
  machine.say(.setting([0xff, 0, 1]), .apply(id: 1), as: 2)
  try machine.send(Settings.table("t", "tap", fingers: 3).replacing("KEY_A", with: "KEY_POWER"), as: 3)
  machine.say(Array(repeating: .setting(ArraySlice(repeating: 65, count: 4000)), count: 9), as: 4)
  let checks = { machine.effects.count { if case .checkSettings = $0 { true } else { false } } }
  let before = checks()
  for travel in 10...200 {
    machine.say(try PersonalLine.sending("gesture.brightness.travel = \(travel)"), as: 5)
  }
  #expect(checks() == before + 1 && machine.refusal(to: 2) != nil && machine.refusal(to: 3) != nil)
  #expect(machine.effects.contains(.disconnect(4)) && machine.effects.contains(.disconnect(5)))
  machine.play(tap)
  #expect(machine.direction() == -1 && machine.presses == 0)
}

@Test func onlyTheSystemsOwnVolumeGesturePressesKeys() throws {
  let volume = "gesture.brightness.action = \"volume\""
  let cases = [
    (volume, ""), ("gesture.brightness.travel = 5", volume), ("gesture.brightness.except_in = \"x\"", volume),
  ]
  let presses = try cases.map { personal, system in
    let machine = try Machine.withAgent(personal, over: system)
    machine.play(drag)
    return machine.presses > 0
  }
  #expect(presses == [false, false, true])
}

@Test func theFocusDecidesButNotBehindALock() throws {
  let machine = try Machine.withAgent("gesture.brightness.except_in = \"game *\"")
  machine.connect(2, "1 focus")
  machine.say(.focus(FocusedWindow(application: "Game 2")))
  #expect(machine.heard(by: 2).last?.sentence == "in focus: Game 2" && machine.direction() == 0)
  #expect(
    machine.daemon.hierarchy.contains("      inactive because except_in names the application in focus"))
  machine.lock(true)
  #expect(machine.direction() == 1 && !machine.log.joined().contains("Game") && machine.pad.clones == 1)
}

@Test func aSwitchedOffPadDoesNothingWhileAnotherDeviceWorks() throws {
  let machine = try Machine.withAgent()
  let screen = machine.plug(.screen)
  machine.say(.switchedOff([machine.pad.record.name, "made up"]))
  #expect(machine.direction() == 0 && machine.log.last?.hasSuffix("switched off in the desktop") == true)
  machine.play(drag, on: screen)
  #expect(machine.level != 500 && !machine.log.joined().contains("made up"))
  machine.say(.switchedOff([]))
  #expect(machine.direction() == 1 && machine.pad.clones == 1)
}

@Test func onlyTheAgentAtTheSeatTurnsATouchscreen() throws {
  let machine = try Machine.withAgent()
  let screen = machine.plug(.screen)
  func direction() -> Int {
    machine.level = 500
    machine.play(drag, on: screen)
    return ((machine.level ?? 500) - 500).signum()
  }
  machine.say(.rotation(OutputRotations(builtIn: 180)))
  #expect(direction() == -1 && machine.direction() == 1)
  machine.say(.rotation(OutputRotations(builtIn: 45, external: 180)))
  #expect(direction() == 1)
  machine.say(.rotation(OutputRotations(builtIn: 180)))
  machine.seat(other)
  #expect(direction() == 1)
}

@Test func aPauseEndsOnRequestOnTimeAndWithTheSeat() throws {
  let machine = try Machine.withAgent()
  machine.connect(2, "1 pause:90")
  #expect(machine.heard(by: 2).map(\.name) == ["hello", "pause", "end"] && machine.direction() == 0)
  #expect(machine.daemon.hierarchy.first == "paused: on request, for 1m30s in all, or until gestured resume")
  machine.wait(90_000)
  #expect(
    machine.heard(by: 1).last == .pause(.off) && machine.direction() == 1 && machine.daemon.deadline == nil)

  machine.say(.pause(.begin(seconds: nil)))
  #expect(machine.heard(by: 1).last == .pause(.on(until: nil)) && machine.direction() == 0)
  machine.connect(3, user: other, "1 resume")
  #expect(machine.direction() == 0)
  machine.connect(4, "1 resume")
  #expect(machine.direction() == 1)

  machine.connect(5, user: 0, "1 pause")
  machine.seat(other)
  machine.say(.pause(.begin(seconds: nil)))
  #expect(machine.heard(by: 1).last == .pause(.off) && machine.direction() == 1)
  machine.seat(Machine.user)
  #expect(machine.direction() == 1 && machine.pad.clones == 1)
}

@Test func aCommandGestureNeedsNoNewConnection() throws {
  let machine = try Machine.withAgent("gesture.mine = { type = \"tap\", fingers = 3, action = \"command\" }")
  machine.say(.commands(["mine"]))
  machine.play(tap)
  #expect(machine.heard(by: 1).last?.name == "command")
}

@Test func fourFingersCountAsThreeOnlyWhileTheSeatsAgentAsksForIt() throws {
  let machine = try Machine.withAgent()
  func fingersShown() -> Int {
    machine.pad.forwarded = []
    machine.play(.row(landing: [0, 0, 0, 0], until: 300, velocity: .heading(0)))
    return machine.pad.desktop.counts.dropLast().last?.fingers ?? 0
  }
  machine.say(.needsThreeFingers([.touchscreen]))
  #expect(fingersShown() == 4)
  machine.say(.needsThreeFingers([.touchpad, .touchscreen]))
  #expect(fingersShown() == 3)
  machine.seat(other)
  #expect(fingersShown() == 4)
  machine.seat(Machine.user)
  #expect(fingersShown() == 3)
  machine.post(.client(1, .closed))
  #expect(fingersShown() == 4 && machine.pad.clones == 1)
}
