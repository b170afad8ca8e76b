import Daemon
import Linux
import TestSupport
import Testing

private func node(_ number: Int, _ type: String, group: String?, _ more: [String: String] = [:]) -> UdevRecord
{
  var properties = more.merging(["ID_INPUT_" + type: "1"]) { $1 }
  properties["LIBINPUT_DEVICE_GROUP"] = group
  var record = UdevRecord(
    syspath: "/sys/devices/input\(number)/event\(number)", name: type, properties: properties)
  record.isDirect = type != "TOUCHPAD"
  return record
}

private func clone(of original: UdevRecord, group: String? = "screen") -> UdevRecord {
  var clone = node(0, original.name, group: group)
  clone.phys = "usb-1/input-gestured/" + original.sysname
  return clone
}

private let screen = node(1, "TOUCHSCREEN", group: "screen")

@Test func aCloneJoinsThePenThatLibinputPairedWithItsOriginal() {
  let (pen, pad, second) = (
    node(2, "TABLET", group: "pen"), node(3, "TOUCHPAD", group: "pad"),
    node(4, "TOUCHSCREEN", group: "second")
  )
  func pairing(of original: UdevRecord, _ others: UdevRecord...) -> PenPairing {
    PenPairing(of: original, among: [original, clone(of: original, group: "pen")] + others)
  }
  #expect(pairing(of: screen) == .needless)
  #expect(pairing(of: screen, pen) == .join(group: "pen"))
  #expect(pairing(of: screen, pen, node(5, "TABLET", group: "screen")) == .join(group: "screen"))
  #expect(pairing(of: screen, node(5, "TABLET", group: nil)) == .impossible(pen: "TABLET"))
  #expect(pairing(of: pad, node(5, "TABLET", group: "pad")) == .join(group: "pad"))
  #expect(pairing(of: pad, pen) == .needless && pairing(of: second, screen, pen) == .needless)
  #expect(pairing(of: screen, pen, node(5, "TOUCHSCREEN", group: "pen")) == .needless)
  #expect(pairing(of: screen, node(5, "TABLET", group: "pen", ["ID_INPUT_TABLET_PAD": "1"])) == .needless)
  var deskTablet = pen
  deskTablet.isDirect = false
  #expect(pairing(of: screen, deskTablet) == .needless)
}

@Test func aCloneThatWouldLoseThePenIsADefectWithARemedy() {
  func defect(_ group: String, _ pairing: PenPairing) -> String? {
    Clone.defect(of: clone(of: screen, group: group), original: screen, pairing: pairing)
  }
  #expect(defect("other", .needless) == nil && defect("pen", .join(group: "pen")) == nil)
  #expect(defect("screen", .join(group: "pen"))?.contains("81-gestured-pen.rules") == true)
  #expect(defect("screen", .impossible(pen: "Stylus"))?.contains("gives Stylus a group") == true)
}

@Test func udevIsToldThePensGroupAndKWinsTag() {
  let tagged = node(1, "TOUCHSCREEN", group: "screen", ["TAGS": ":seat:kwin-ignore-tablet-mode:"])
  #expect(Clone.properties(for: clone(of: screen), among: [screen]) == ["ID_INPUT_TOUCHSCREEN=1"])
  #expect(
    Clone.properties(for: clone(of: tagged), among: [tagged, node(2, "TABLET", group: "pen\nRUN=x")]) == [
      "ID_INPUT_TOUCHSCREEN=1", "GESTURED_IGNORE_TABLET_MODE=1", "GESTURED_PEN_GROUP=pen?RUN=x",
    ])
}

@Test func aPadsOwnPropertySaysWhetherItIsBuiltIn() {
  let words = ["ID_INTEGRATION": "external", "ID_INPUT_TOUCHPAD_INTEGRATION": "internal"]
  #expect(
    node(1, "TOUCHPAD", group: nil, words).isBuiltIn && !node(1, "TOUCHSCREEN", group: nil, words).isBuiltIn)
}

@Test func aNewPenGetsANewCloneOnceTheFingersHaveLifted() throws {
  let machine = try Machine()
  let penComes = { machine.post(.device(machine.pad.record.syspath, .pairingChanged)) }
  machine.play(pointing, rest: 1000, at: [100: penComes, 250: { #expect(machine.pad.clones == 1) }])
  #expect(machine.pad.clones == 2 && machine.pad.isGrabbed)
}

@Test func aDeviceThatAPenKeptFreeIsGrabbedWhenThePenGoes() throws {
  let machine = try Machine { $0.pad.cloneDefect = "the pen's palm rejection" }
  #expect(!machine.pad.isGrabbed)
  machine.pad.cloneDefect = nil
  machine.post(.device(machine.pad.record.syspath, .pairingChanged))
  machine.wait(600)
  #expect(machine.pad.isGrabbed)
}
