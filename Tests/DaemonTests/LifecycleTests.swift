import Config
import Daemon
import Gestures
import Glibc
import TestSupport
import Testing
import Wire

@Test func aStartGrabsThePadAndThenRests() throws {
  let machine = try Machine()
  #expect(machine.pad.isGrabbed && machine.pad.clones == 1)
  #expect(machine.log == ["backlight: panel (raw interface)", "Test pad (event1): ready for gestures"])
  machine.play(drag)
  #expect(machine.level ?? 0 > 600)
  #expect(!machine.pad.desktop.traces.contains { $0.hasMoved })
  machine.play(pointing)
  #expect(machine.pad.desktop.traces.last?.hasMoved == true && machine.pad.desktop.faults == [])
  #expect(machine.daemon.deadline == nil)
}

@Test func aTouchedPadIsGrabbedOnlyOnceItIsIdle() throws {
  let machine = try Machine { $0.pad.isTouched = true }
  machine.play(pointing, at: [200: { #expect(!machine.pad.isGrabbed) }])
  #expect(machine.pad.isGrabbed && machine.pad.forwarded.isEmpty)
}

@Test func aDryRunGrabsNothingAndTellsEverything() throws {
  let machine = try Machine(mode: .dryRun) { $0.lights = [] }
  machine.play(drag)
  #expect(machine.pad.clones == 0 && !machine.pad.isGrabbed)
  #expect(machine.effects.contains { if case .narrate(.unhandled) = $0 { true } else { false } })
}

@Test func devicesComeAndGo() throws {
  let machine = try Machine { $0.pads = [] }
  #expect(machine.log.last == "no touchpad or touchscreen found; waiting for one")
  let pad = machine.plug()
  machine.connect(1, "1 gesture")
  machine.play(drag, at: [200: { machine.post(.device(pad.record.syspath, .vanished)) }])
  #expect(!pad.isOpen && !pad.hasClone && pad.desktop.faults == [])
  #expect(Message(try #require(machine.heard(by: 1).last))["phase"] == "cancelled")
  #expect(machine.log.contains("Test pad (event2): removed"))
  #expect(machine.plug(.screen).isGrabbed)
}

@Test func lostNewsIsMadeUpByAList() throws {
  let machine = try Machine()
  machine.pads = [machine.makePad(.screen)]
  machine.post(.udevEventsLost)
  machine.wait(600)
  #expect(machine.pad.isGrabbed && machine.log.contains("Test pad (event1): removed"))
}

@Test func someDevicesAreLeftAlone() throws {
  let machine = try Machine { $0.pad.failures[.open] = EACCES }
  #expect(machine.daemon.denial?.code == EACCES && machine.warnings.count == 1)
  #expect(!machine.plug(.pad, ["ID_SEAT": "seat1"]).isOpen)
  let pads = (0...16).map { _ in machine.plug() }
  #expect(pads.map(\.isGrabbed) == Array(repeating: true, count: 16) + [false])
  #expect(machine.warnings.last?.hasSuffix("the limit of 16 devices is reached") == true)
}

@Test func aSuspendCancelsTheDragAndTheWakeFindsWhatChanged() throws {
  let machine = try Machine()
  var levelAtSleep: Int?
  machine.play(
    drag,
    at: [
      150: { machine.post(.sleep(true)) }, 180: { levelAtSleep = machine.level },
    ])
  #expect(machine.level == levelAtSleep && !machine.pad.desktop.traces.contains { $0.hasMoved })
  machine.pads.append(machine.makePad(.screen))
  machine.post(.sleep(false))
  machine.wait(600)
  #expect(machine.pads.map(\.isGrabbed) == [true, true] && machine.pad.clones == 1)
  #expect(machine.effects.filter { $0 == .stretchWatchdog(true) || $0 == .stretchWatchdog(false) }.count == 2)
}

@Test func aStoppedProcessHoldsNoGrab() throws {
  let machine = try Machine()
  machine.post(.pause(true))
  #expect(!machine.pad.isGrabbed && !machine.pad.hasClone)
  machine.post(.pause(false))
  machine.wait(600)
  #expect(machine.pad.isGrabbed)
}

@Test func aReloadAppliesBetweenTouchesAndKeepsTheClone() throws {
  let machine = try Machine()
  machine.play(drag, at: [100: { try machine.reload("gesture.brightness.invert = true") }])
  let top = try #require(machine.level)
  machine.play(drag)
  #expect(top > 600 && machine.level ?? top < 520 && machine.pad.clones == 1)
  try machine.reload("gesture.brightness.invert = true")
  #expect(machine.log.count { $0 == "config reloaded" } == 1)
}

@Test func aBadFileIsToldOnceAndKeepsTheSettings() throws {
  let machine = try Machine()
  for _ in 0..<2 { machine.post(.configRejected(["f:1:1: bad", "f:2:1: worse"])) }
  #expect(machine.warnings == ["f:1:1: bad (keeping the last good settings)", "f:2:1: worse"])
  machine.play(drag)
  #expect(machine.level ?? 0 > 600)
  try machine.reload("")
  #expect(machine.log.last == "config reloaded")
}

@Test(arguments: [
  ("input.suppress = false", "gestures work, but the desktop sees them too, as suppress is false"),
  ("input.ignore = [\"test*\"]", "left alone: the config ignores it"),
  ("gesture.brightness.enabled = false", "left alone: no gesture that it can make is enabled"),
])
func someSettingsGiveThePadBack(config: String, status: String) throws {
  let machine = try Machine()
  try machine.reload(config)
  #expect(
    !machine.pad.isGrabbed && !machine.pad.hasClone && machine.log.contains("Test pad (event1): " + status))
  try machine.reload("")
  machine.wait(600)
  #expect(machine.pad.isGrabbed)
}

@Test func aShutdownReleasesAtOnceAndLetsTheFadeEnd() throws {
  let machine = try Machine("[gesture.t]\ntype = \"tap\"\nfingers = 3\naction = \"toggle\"")
  machine.play(tap, rest: 50)
  machine.post(.terminate)
  #expect(!machine.pad.isGrabbed && machine.pad.desktop.faults == [] && !machine.effects.contains(.exit))
  machine.wait(300)
  #expect(machine.level == 10 && machine.effects.contains(.exit))
}

@Test func aShutdownWritesTheLevelThatIsDue() throws {
  for moment in [196.0, 203, 210] {
    let (stopped, lifted) = (try Machine(), try Machine())
    stopped.play(drag, at: [moment: { stopped.post(.terminate) }])
    lifted.play(.row(landing: [0, 0, 0], until: moment, velocity: .heading(0, speed: 40)))
    #expect(stopped.level == lifted.level && stopped.effects.contains(.exit))
  }
}

@Test func aHungLightDelaysAShutdownByASecondAtMost() throws {
  let machine = try Machine { $0.blockedCommands = [] }
  machine.play(drag)
  machine.post(.terminate)
  machine.wait(1000)
  #expect(machine.effects.last == .exit)
}
