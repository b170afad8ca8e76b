import Config
import TestSupport
import Testing

@testable import gestured

private let fourFingers = "gesture.brightness.fingers = 4"
private let volume =
  "gesture.volume = { type = \"drag\", fingers = 4, direction = \"vertical\", action = \"volume\" }"

private func notes(_ running: [DesktopAdvice], _ config: String = "", cloned: Bool = false) throws -> [String]
{
  let pad = DesktopAdvice.ClonedDevice(
    name: "ELAN0001:00 04F3:3140 Touchpad", kind: .touchpad, node: "/dev/input/event9")
  return DesktopAdvice.notes(for: running, try Settings(toml: config).defaults.bindings, cloned ? [pad] : [])
}

@Test func theAdviceOnSwipesSuitsTheDesktop() throws {
  #expect(try notes([.gnome]).joined().contains("overview with four fingers"))
  #expect(try notes([.olderGNOME]).joined().contains("set fingers = 4"))
  #expect(try notes([.gnome], fourFingers) == [])
  #expect(try notes([.gnome], volume).joined().contains("no swipe opens GNOME's overview"))
  #expect(try notes([.plasma]).joined().contains("keep fingers = 3"))
  for config in [fourFingers, volume] {
    #expect(try notes([.plasma], config).joined().contains("a gesture takes that"))
  }
  #expect(try notes([]) == [] && notes([.xorg]) == [])
}

@Test func aDesktopWhoseSettingsMissTheCloneGetsItsName() throws {
  #expect(try notes([.hyprland], cloned: true).last?.contains(" elan0001:00-04f3:3140-touchpad-1,") == true)
  #expect(try notes([.xorg], cloned: true).last?.contains("/dev/input/event9") == true)
  #expect(try notes([.plasmaOnX11], cloned: true).last?.contains("xorg.conf.d") == true)
  #expect(try notes([.gnome, .plasma, .sway], cloned: true) == notes([.gnome, .plasma, .sway]))
}
