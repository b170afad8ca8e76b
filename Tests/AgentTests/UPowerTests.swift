import Daemon
import Lights
import Testing

// UPower belongs to the service. Its tests are here because `Session` is the stand-in for a bus.

private let keyboards = [
  ("input9::kbd_backlight", 255), ("asus::kbd_backlight", 3), ("a-b::kbd_backlight", 3),
]
.map { Light(name: $0, kind: .keyboard, maximum: $1) }

/// The last part of the path through which each of `lights` is set.
private func objects(for lights: [Light], isNewUPower: Bool) throws -> [Substring?] {
  let session = try Session(owning: [UPower.service])
  session.methods["EnumerateKbdBacklights"] = { _ in isNewUPower ? [.list([])] : nil }
  session.methods["GetMaxBrightness"] = { _ in [.int(3)] }
  let upower = UPower()
  upower.connect(to: session) {}
  session.wait(0)
  return lights.map { upower.endpoint(for: $0, among: lights)?.path.split(separator: "/").last }
}

@Test func anOlderUPowerIsAskedToSetOnlyTheLightThatItChose() throws {
  #expect(try objects(for: keyboards, isNewUPower: false) == [nil, "KbdBacklight", nil])
  #expect(try objects(for: [keyboards[0]], isNewUPower: false) == ["KbdBacklight"])
}

@Test func aNewerUPowerSetsEachLightThroughItsOwnObject() throws {
  #expect(
    try objects(for: keyboards, isNewUPower: true) == [
      "input9ookbd_backlight", "asusookbd_backlight", "a_bookbd_backlight",
    ])
}
