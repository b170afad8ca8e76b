import Config
import Daemon
import Gestures
import Lights
import Linux
import TestSupport
import Testing
import Wire

private let tapForKey = Settings.table("t", "tap", fingers: 3)

@Test func aBlockedReadDelaysNoTouchAndLosesNoTravel() throws {
  let (machine, unblocked) = (try Machine { $0.blockedCommands = [] }, try Machine())
  machine.play(drag)
  machine.play(pointing)
  #expect(machine.pad.desktop.traces.last?.hasMoved == true && machine.level == 500)
  machine.unblockOrders()
  unblocked.play(drag)
  #expect(machine.level == unblocked.level)
}

@Test func aBlockedWriteIsFollowedByTheNewestLevelAlone() throws {
  let (machine, unblocked) = (try Machine(), try Machine())
  machine.play(drag, at: [100: { machine.blockedCommands = [] }])
  #expect(machine.blockedCommands?.count == 1)
  machine.unblockOrders()
  unblocked.play(drag)
  #expect(machine.level == unblocked.level)
}

@Test func aFailedWriteIsNoLevelButAProblem() throws {
  let machine = try Machine { $0.writeFault = "cannot write" }
  machine.connect(1, "1 level")
  machine.play(drag)
  #expect(machine.heard(by: 1).dropFirst().map { Message($0)["value"] + Message($0)["final"] } == ["500true"])
  #expect(machine.warnings == ["cannot write"])
  machine.writeFault = nil
  machine.play(drag)
  #expect(
    machine.effects.last { if case .summarize = $0 { true } else { false } }
      == .summarize("Test pad (event1): ready for gestures"))
}

@Test func aFailedPressOrReadIsNoAction() throws {
  let machine = try Machine(tapForKey) {
    $0.keyFault = "cannot press"
    $0.level = nil
  }
  machine.connect(1, "1 action decision level")
  machine.play(tap)
  machine.play(drag)
  #expect(
    machine.heard(by: 1).filter { $0.name != "miss" }.dropFirst() == [
      .unhandled(name: "t", reason: "cannot press"),
      .unhandled(name: "brightness", reason: "the light's level cannot be read"),
    ])
}

@Test func aPanelThatATouchWakesIsNoticed() throws {
  let machine = try Machine { $0.lights[0].isPanelOff = true }
  machine.play(pointing, rest: 100)
  machine.lights[0].isPanelOff = false
  machine.wait(2000)
  #expect(machine.pad.isGrabbed)
}

@Test func keysWaitForABusThatIsAwayAtTheStartOrLater() throws {
  let machine = try Machine(tapForKey) { $0.hasBus = false }
  for round in 0..<2 {
    machine.play(tap)
    #expect(machine.presses == round && machine.warnings.count == round + 1)
    machine.hasBus = true
    machine.wait(5000)
    machine.play(tap)
    #expect(machine.presses == round + 1)
    machine.hasBus = false
    machine.post(.seat(.busLost))
  }
  machine.wait(200_000)
  #expect(machine.daemon.deadline == nil)
}

@Test func keysNeverReachALockScreenOrAGreeter() throws {
  let machine = try Machine(tapForKey) { $0.isLocked = nil }
  machine.play(tap)
  machine.lock(true)
  machine.play(tap)
  machine.isLocked = false
  machine.post(.seat(.sessionChanged(Seat.Session(id: "c1", user: 120, isGreeter: true))))
  machine.play(tap)
  machine.play(drag)
  #expect(machine.presses == 0 && machine.level ?? 0 > 600)
}

@Test func aWriteFaultLastsAsLongAsItsLightWhateverItsName() throws {
  let machine = try Machine {
    $0.lights = [Light(name: "backlight", kind: .backlight, maximum: 1000)]
    $0.writeFault = "cannot write"
  }
  machine.play(drag)
  machine.connect(1, "1 status")
  #expect(machine.heard(by: 1).contains(.status(Status(topic: .backlight, "cannot write", .warning))))
  machine.lights = []
  machine.post(.hardwareChanged(isUinput: false))
  machine.connect(2, "1 status")
  #expect(!machine.heard(by: 2).contains { Message($0)["problem"] == "true" })
}
