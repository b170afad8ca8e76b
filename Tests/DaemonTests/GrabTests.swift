import Config
import Daemon
import Gestures
import Glibc
import Lights
import Linux
import TestSupport
import Testing

@Test(arguments: [Machine.Pad.Step.clone, .watch, .grab])
func aPassingFailureIsRetriedWithOneWarning(step: Machine.Pad.Step) throws {
  let machine = try Machine { $0.pad.failures[step] = ENOMEM }
  #expect(!machine.pad.isGrabbed && !machine.pad.hasClone)
  machine.play(drag)
  #expect(machine.level ?? 0 > 600, "libinput stands in")
  machine.wait(5000)
  machine.pad.failures = [:]
  machine.wait(9000)
  #expect(machine.pad.isGrabbed && machine.warnings.count == 1)
}

@Test func aFailedWriteGivesThePadBackAndIsRetried() throws {
  let machine = try Machine()
  machine.pad.failures[.write] = EIO
  machine.play(pointing, rest: 0, at: [14: { #expect(!machine.pad.isGrabbed) }])
  machine.pad.failures = [:]
  machine.wait(1500)
  #expect(machine.pad.isGrabbed && machine.pad.clones == 2)
}

@Test func aSlowUdevIsRetried() throws {
  let machine = try Machine { $0.pad.isUdevStalled = true }
  machine.pad.isUdevStalled = false
  machine.wait(19_500)
  #expect(machine.warnings.first?.hasSuffix("is systemd-udevd running?") == true)
  machine.wait(2000)
  #expect(machine.pad.isGrabbed)
}

@Test func aLastingFailureStopsWakingTheDaemonButIsTriedOnUse() throws {
  let machine = try Machine { $0.pad.failures[.clone] = EACCES }
  machine.wait(200_000)
  #expect(machine.effects.count { $0 == .device(machine.pad.record.syspath, .grab(.makeClone)) } == 7)
  #expect(machine.daemon.deadline == nil)
  machine.pad.failures = [:]
  machine.play(pointing, rest: 600)
  #expect(machine.pad.isGrabbed)
}

@Test func aRivalsPadIsTriedOnlyOnceItIsFree() throws {
  let machine = try Machine { $0.pad.failures[.grab] = EBUSY }
  machine.wait(60_000)
  #expect(machine.pad.clones == 1 && machine.warnings.count == 1)
  machine.pad.failures = [:]
  machine.play(pointing, rest: 600)
  #expect(machine.pad.isGrabbed)
}

@Test func aDefectiveCloneIsTriedAgainAtAReload() throws {
  let machine = try Machine { $0.pad.cloneDefect = "its type" }
  machine.play(pointing, rest: 60_000)
  #expect(machine.pad.clones == 1 && !machine.pad.hasClone)
  machine.pad.cloneDefect = nil
  try machine.reload("", isRequested: true)
  machine.wait(600)
  #expect(machine.pad.isGrabbed)
}

enum Lull: CaseIterable {
  case panelOff, lid, tabletMode, lock, agentGone

  var config: String {
    switch self {
    case .lock: "[gesture.brightness]\naction = \"keys\"\nkeys = \"KEY_A\""
    case .agentGone: "gesture.brightness.action = \"command\""
    default: ""
    }
  }

  func set(_ isOn: Bool, on machine: Machine) {
    switch self {
    case .panelOff:
      machine.lights[0].isPanelOff = isOn
      machine.play(tap)
    case .lid: machine.closeLid(isOn)
    case .tabletMode: machine.post(.device(Machine.lid.syspath, .libinput(.tabletMode(isOn: isOn))))
    case .lock: machine.lock(isOn)
    case .agentGone:
      isOn ? machine.post(.client(1, .closed)) : machine.connect(1, "1 gesture command:brightness")
    }
  }
}

@Test(arguments: Lull.allCases) func theCloneStaysWhileNoGestureCanAct(lull: Lull) throws {
  let machine = try Machine(lull.config)
  machine.connect(1, "1 command:brightness")
  machine.wait(600)
  lull.set(true, on: machine)
  #expect(machine.log.last?.hasPrefix("Test pad (event1): every touch goes to the desktop for now: ") == true)
  machine.play(drag)
  #expect(machine.pad.desktop.traces.suffix(3).map(\.hasMoved) == [true, true, true] && machine.level == 500)
  lull.set(false, on: machine)
  machine.play(drag)
  #expect(machine.pad.desktop.traces.suffix(3).map(\.hasMoved) == [false, false, false])
  #expect(machine.pad.clones == 1 && machine.log.last == "Test pad (event1): ready for gestures")
}

@Test func nothingIsGrabbedWhereNoGestureCouldAct() throws {
  #expect(try Machine { $0.lights = [] }.pad.clones == 0)
  #expect(try Machine("input.suppress = false").pad.clones == 0)
}

@Test func aClosedLidHidesTheBuiltInPadAndPanelOnly() throws {
  let machine = try Machine(Settings.table("t", "tap", fingers: 3)) { $0.isLidClosed = true }
  let external = machine.plug(.pad, ["ID_INPUT_TOUCHPAD_INTEGRATION": "external"])
  machine.play(drag, on: external)
  machine.play(tap, on: external)
  #expect(machine.pad.clones == 0 && external.isGrabbed && machine.level == 500 && machine.presses == 1)
  machine.closeLid(false)
  machine.wait(600)
  #expect(machine.pad.isGrabbed)
}

@Test func aSwitchThatDidNotOpenIsTriedAgain() throws {
  let machine = try Machine {
    $0.isLidClosed = true
    $0.canOpenLid = false
  }
  machine.canOpenLid = true
  machine.post(.deviceAppeared(Machine.lid))
  #expect(machine.log.last == "Test pad (event1): every touch goes to the desktop for now: the lid is closed")
}
