import Config
import TestSupport
import Testing

@testable import gestured

private let fourFingers = "gesture.brightness.fingers = 4"
private let volume =
  "gesture.volume = { type = \"drag\", fingers = 4, direction = \"vertical\", action = \"volume\" }"

private func notes(_ running: [DesktopAdvice], _ config: String = "", cloned: Bool = false) throws -> [String]
{
  try DesktopAdvice.notes(for: running, Settings(toml: config).defaults.bindings, cloned ? ["ELAN Pad"] : [])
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

@Test func onlyXinputScriptsNeedAdviceOnAClone() throws {
  #expect(try notes([.xorg], cloned: true).last?.contains("xinput refuses the name ELAN Pad") == true)
  let others: [DesktopAdvice] = [.gnome, .plasma, .sway, .hyprland]
  #expect(try notes(others, cloned: true) == notes(others))
}
