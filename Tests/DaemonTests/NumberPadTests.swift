import Daemon
import Linux
import TestSupport
import Testing

private func record(_ number: Int, _ name: String, phys: String = "") -> UdevRecord {
  var record = UdevRecord(
    syspath: "/sys/devices/input\(number)/event\(number)", name: name, properties: ["ID_INPUT_TOUCHPAD": "1"])
  record.phys = phys
  return record
}

/// Returns what is found among the devices on a machine that has this file.
private func find(_ nodes: [UdevRecord], with file: String = "etc/systemd/system/asus-numpad.service") throws
  -> NumberPad?
{
  let folder = try Folder()
  try folder.write(file, [])
  return withExtendedLifetime(folder) { NumberPad(among: nodes, root: folder.path) }
}

private let name = "ASUE140D:00 04F3:31B9 Touchpad"

@Test(arguments: [
  "etc/modules-load.d/i2c-dev-asus-numberpad-driver.conf",
  "etc/modules-load.d/uinput-asus-dialpad-driver.conf",
  "etc/systemd/system/asus_touchpad_numpad.service", "usr/lib/systemd/user/asus_numberpad_driver@.service",
]) func eachDriversInstallationIsFound(file: String) throws {
  #expect(try find([record(1, name)], with: file)?.driverFile == "/" + file)
}

@Test func theNumberPadIsTheOneThatItsDriverPicks() throws {
  let others = [
    record(1, "Apple Magic Trackpad"), record(2, "ELAN9009:00 04F3:2C1B Touchpad"),
    record(3, name, phys: "/input-gestured/event9"), record(10, "ELAN1200:00 04F3:3090 Touchpad"),
  ]
  #expect(try find(others + [record(9, name)])?.syspath == record(9, name).syspath)
  #expect(try find(others.dropLast()) == nil)
  #expect(try find([record(9, name)], with: "usr/lib/systemd/system/asusd.service") == nil)
}

@Test func autoLeavesOnlyTheNumberPadUngrabbedAndTrueOverridesThat() throws {
  let found = try find([record(1, name)])
  let machine = try Machine { $0.post(.numberPadFound(found)) }
  #expect(machine.pad.clones == 0 && machine.warnings.last?.contains("asus-numpad.service") == true)
  machine.play(drag)
  #expect(machine.level ?? 0 > 500 && machine.plug().isGrabbed)
  try machine.reload("input.suppress = true")
  machine.wait(600)
  #expect(machine.pad.isGrabbed)
}

@Test func aDriverThatComesOrGoesLaterChangesTheGrabAfterTheTouch() throws {
  let (machine, found) = (try Machine(), try find([record(1, name)]))
  machine.play(
    drag, at: [150: { machine.post(.numberPadFound(found)) }, 200: { #expect(machine.pad.isGrabbed) }])
  #expect(!machine.pad.isGrabbed && !machine.pad.hasClone)
  machine.post(.numberPadFound(nil))
  machine.wait(600)
  #expect(machine.pad.isGrabbed)
}
