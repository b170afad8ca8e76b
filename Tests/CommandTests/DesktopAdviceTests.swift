import Config
import TestSupport
import Testing

@testable import gestured

private let fourFingers = "gesture.brightness.fingers = 4"
private let volume =
  "gesture.volume = { type = \"drag\", fingers = 4, direction = \"vertical\", action = \"volume\" }"

private func note(_ desktop: DesktopAdvice, _ config: String = "") throws -> Finding? {
  desktop.swipeNote(for: try Settings(toml: config).defaults)
}

@Test func theAdviceOnSwipesSuitsTheDesktop() throws {
  #expect(try note(.gnome)?.text.contains("overview with four fingers") == true)
  #expect(try note(.gnome, fourFingers) == nil && note(.xorg) == nil)
  #expect(try note(.gnome, volume)?.text.contains("no swipe opens GNOME's overview") == true)
  #expect(try note(.plasma)?.text.hasPrefix("four fingers open Plasma's overview") == true)
  for config in [fourFingers, volume] {
    #expect(try note(.plasma, config)?.text.contains("a gesture takes that") == true)
  }
}

@Test(arguments: [
  (DesktopAdvice.niri, ""), (.niri, fourFingers), (.hyprland, ""), (.threeFingerDrag, ""), (.gnome, volume),
]) private func aDesktopWithNoSwipeToSpareIsOfferedARest(desktop: DesktopAdvice, config: String) throws {
  let key = try #require(try note(desktop, config)?.offer)
  #expect(try key == "gesture.brightness.after_rest" && note(desktop, "\(key) = 300\n" + config) == nil)
}

@Test func aDesktopWithASwipeToSpareIsOfferedNothing() throws {
  #expect(try note(.gnome)?.offer == nil && note(.plasma)?.offer == nil)
  #expect(try note(.niri, "input.suppress = false") == nil)
}

@Test func onlyHyprlandsOlderConfigNeedsTheClonesName() {
  let name = "ELAN0001:00 04F3:3140 Touchpad"
  let older = DesktopAdvice.hyprland.settingsNote(forDevice: name, hasLuaConfig: false)
  #expect(older?.hasSuffix(" elan0001:00-04f3:3140-touchpad-1") == true)
  #expect(DesktopAdvice.hyprland.settingsNote(forDevice: name, hasLuaConfig: true) == nil)
  #expect(
    DesktopAdvice.allCases.filter { $0.settingsNote(forDevice: name, hasLuaConfig: true) != nil } == [.xorg])
}

@Test func hyprlandsNameKeepsCapitalsOutsideASCII() {
  let note = DesktopAdvice.hyprland.settingsNote(forDevice: "Émile's Trackpad, 2", hasLuaConfig: false)
  #expect(note?.hasSuffix(" Émile's-trackpad--2-1") == true)
}
