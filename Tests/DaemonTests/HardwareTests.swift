import Config
import Daemon
import Gestures
import Glibc
import Linux
import Multitouch
import TestSupport
import Testing

extension Machine {
  /// A machine whose pad has a contact down from before the daemon started.
  fileprivate static func withStuckContact(isPressed: Bool = false) throws -> Machine {
    try Machine {
      let events = Hardware.pad.events([Finger(0...100, x: 20, y: 40)], presses: isPressed ? [0...100] : [])
      $0.pad.history = events.filter { $0.time == events[0].time }
      $0.pad.isTouched = true
    }
  }
}

@Test func aStuckContactIsReportedAndTheDeviceIsTakenAfterFiveSeconds() throws {
  let machine = try Machine.withStuckContact()
  #expect(machine.log.last?.hasPrefix("Test pad (event1): waiting for a contact to lift") == true)
  machine.wait(4800)
  #expect(!machine.pad.isGrabbed)
  machine.wait(200)
  #expect(machine.pad.isGrabbed && machine.log.last == "Test pad (event1): ready for gestures")
  #expect(machine.daemon.deadline == nil)
}

@Test func aHeldButtonIsNeverTakenAwayButGesturesWorkMeanwhile() throws {
  let machine = try Machine.withStuckContact(isPressed: true)
  machine.wait(60_000)
  #expect(!machine.pad.isGrabbed && machine.daemon.deadline == nil)
  machine.play(drag, at: [280: { #expect(!machine.pad.isGrabbed && machine.level ?? 0 > 500) }])
}

@Test func aFingerThatKeepsMovingIsNotTakenForStuck() throws {
  let machine = try Machine.withStuckContact()
  let slow = [Finger(0...12_000, x: 20, y: 40, velocity: .heading(90, speed: 2))]
  machine.play(slow, at: [11_900: { #expect(!machine.pad.isGrabbed) }])
  #expect(machine.pad.isGrabbed)
}

@Test func aFailedGrabIsNotBlamedOnTheConfig() throws {
  let config = "gesture.brightness.enabled = false\n" + Settings.table("t", "tap", fingers: 3)
  let machine = try Machine(config) { $0.pad.failures[.clone] = EACCES }
  machine.wait(5000)
  #expect(machine.warnings.count == 1 && machine.warnings.first?.contains("cannot clone") == true)
  machine.pad.failures = [:]
  machine.wait(9000)
  #expect(machine.pad.isGrabbed)
}

@Test func aDeviceThatTheLimitKeptOutIsTakenWhenAnotherGoes() throws {
  let machine = try Machine()
  let pads = (0..<16).map { _ in machine.plug() }
  #expect(!pads[15].isOpen)
  let gone = machine.pads.removeFirst()
  machine.post(.device(gone.record.syspath, .vanished))
  machine.wait(600)
  #expect(pads[15].isGrabbed)
}

@Test func aPadThatLibinputLeavesOnInTabletModeStillDims() throws {
  let machine = try Machine { $0.pad.worksInTabletMode = true }
  machine.post(.device(Machine.lid.syspath, .libinput(.tabletMode(isOn: true))))
  machine.play(drag)
  #expect(machine.level ?? 0 > 600)
}

@Test func aQuirkNeedsBothItsMachineAndItsPad() {
  func quirks(_ name: String, on machine: String) -> Quirks {
    let record = UdevRecord(syspath: "/sys/event1", name: name, properties: ["ID_INPUT_TOUCHPAD": "1"])
    return Quirks(of: record, on: "dmi:bvnAny:\(machine):cvnAny:\n")
  }
  let (carbon, flip) = ("svnLENOVO:pn20KH:pvrThinkPadX1Carbon6th", "svnHP:pnOmniBook:rvnHP:rn8CDE")
  #expect(quirks("Synaptics TM3288-011", on: carbon).hasFalsePalmFlag)
  #expect(!quirks("Magic Trackpad", on: carbon).hasFalsePalmFlag)
  #expect(!quirks("Synaptics TM3288-011", on: flip).hasFalsePalmFlag)
  #expect(quirks("Pad", on: flip).worksInTabletMode && !quirks("Pad", on: carbon).worksInTabletMode)
}
