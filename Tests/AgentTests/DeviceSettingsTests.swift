import Agent
import Linux
import Testing

private let (tapping, enabled) = ("libinput Tapping Enabled", "Device Enabled")
/// The X server's ids of the original and of its clone.
private let (original, clone): (UInt16, UInt16) = (11, 12)

private func pad(_ node: String, _ changes: [String: [UInt8]] = [:]) -> [String: [UInt8]] {
  let defaults: [String: [UInt8]] = [
    "Device Node": Array("/dev/input/\(node)\0".utf8), enabled: [1], tapping: [0], tapping + " Default": [0],
    "Button Map": [1, 2, 3],
  ]
  return defaults.merging(changes) { $1 }
}

private func startX11(original first: [String: [UInt8]] = [:], clone second: [String: [UInt8]] = [:]) throws
  -> (Session, Display)
{
  let display = Display()
  display.deviceProperties = [
    original: pad("event3", first), clone: pad("event7", second), 13: pad("event4"),
  ]
  let session = try Session {
    ($0.display, $0.variables, $0.clones) = (display, ["DISPLAY": ":0"], [("event3", "event7")])
  }
  return (session, display)
}

extension Display {
  /// The values of one setting on the original, its clone and an unrelated pad.
  fileprivate func values(_ name: String) -> [[UInt8]] {
    [original, clone, 13].map { property(name, ofDevice: $0) }
  }
}

@Test(arguments: [original, clone]) func onX11AChangeReachesTheOtherDeviceWithOneWrite(device: UInt16) throws
{
  let (session, display) = try startX11()
  defer { withExtendedLifetime(session) {} }
  for value: [UInt8] in [[1], [0], [1]] {
    let writes = display.writes
    display.deviceProperties[device]?[tapping] = value
    #expect(display.values(tapping) == [value, value, [0]] && display.writes == writes + 1)
  }
  #expect(Set(display.values("Device Node")).count == 3)
}

@Test func onX11WhatWasSetBeforeTheAgentStartedReachesBoth() throws {
  let (session, display) = try startX11(original: [tapping: [1]], clone: ["Button Map": [3, 2, 1]])
  defer { withExtendedLifetime(session) {} }
  #expect(display.values(tapping) == [[1], [1], [0]])
  #expect(display.values("Button Map") == [[3, 2, 1], [3, 2, 1], [1, 2, 3]])
}

/// The new clone starts with tapping on, as from `xorg.conf.d`, and the user has since turned tapping off.
@Test func onX11ANewCloneWithTheOldIdTakesTheOriginalsSettings() throws {
  let (session, display) = try startX11(original: ["Button Map": [3, 2, 1], enabled: [0]])
  display.deviceProperties[clone] = pad("event7", [tapping: [1]])
  #expect(display.values(tapping) == [[0], [0], [0]])
  #expect(display.values("Button Map") == [[3, 2, 1], [3, 2, 1], [1, 2, 3]])
  #expect(session.switchedOff == ["Pad"])
}

@Test func onX11ASettingThatADisabledCloneRefusesIsCopiedLater() throws {
  let (session, display) = try startX11(original: [tapping: [1], enabled: [0]], clone: [enabled: [0]])
  defer { withExtendedLifetime(session) {} }
  #expect(display.values(tapping) == [[1], [0], [0]])
  display.deviceProperties[original]?[enabled] = [1]
  #expect(display.values(tapping) == [[1], [1], [0]] && display.values(enabled) == [[1], [1], [1]])
}

@Test func onX11SwitchingOneEntryOffIsExplainedOnce() throws {
  let (session, display) = try startX11()
  for value: [UInt8] in [[0], [1], [0]] {
    display.deviceProperties[clone]?[enabled] = value
    session.wait(0)
  }
  #expect(session.calls(to: "Notify").count == 1)
}

@Test func onX11ACloneThatIsRemovedLeavesTheOriginalEnabled() throws {
  let (session, display) = try startX11()
  session.clones = []
  display.deviceProperties[clone]?[enabled] = [0]
  #expect(display.values(enabled) == [[1], [0], [1]])
}

@Test(arguments: [["event3", "event7"], ["event7", "event3"]])
func onPlasmaOnlyTheFirstEntryOrBothSwitchThePadOff(listed: [String]) throws {
  let session = try Session(owning: ["org.kde.KWin"]) {
    $0.clones = [("event3", "event7")]
    $0.objects["InputDevice"] = ["devicesSysNames": .list(listed.map(BusValue.text))]
    for node in listed { $0.objects[node] = ["enabled": .flag(true), "name": .text("Pad")] }
  }
  /// Returns whether each entry is on afterwards, and the titles of the notifications.
  func set(_ nodes: [String], to isOn: Bool) -> ([Bool], [String]) {
    let known = session.calls(to: "Notify").count
    for node in nodes { session.objects[node]?["enabled"] = .flag(isOn) }
    session.save("kcminputrc")
    return (
      listed.map { session.objects[$0]?["enabled"] == .flag(true) },
      session.calls(to: "Notify").dropFirst(known).compactMap { $0.arguments[3].text }
    )
  }
  #expect(set([listed[1]], to: false) == ([true, true], ["Pad stays on"]))
  #expect(set([listed[0]], to: false) == ([false, false], ["Pad is switched off"]))
  #expect(set([listed[1]], to: true) == ([true, true], []))
  #expect(set(listed, to: false) == ([false, false], []))
  #expect(set(listed, to: true) == ([true, true], []))
}

@Test func hyprlandIsToldTheClonesNameOnceForEachLoadOfItsConfig() throws {
  let session = try Session {
    $0.variables = ["XDG_RUNTIME_DIR": "/run", "HYPRLAND_INSTANCE_SIGNATURE": "abc"]
  }
  func answer(mice: String...) -> String? {
    let known = session.peers.count
    session.peers.last?.say(
      #"{"mice": [\#(mice.map { #"{"name": "\#($0)"}"# }.joined(separator: ","))]}"#.utf8)
    session.peers.last?.close()
    guard let script = session.peers.dropFirst(known).first else { return nil }
    script.say("ok".utf8)
    script.close()
    return String(decoding: script.received.prefix { $0 != UInt8(ascii: "\n") }, as: UTF8.self)
  }
  let request = #"eval local names = { ["\112\97\100"] = "\112\97\100\45\49" }"#
  session.clones = [("event3", "event7")]
  session.save("/dev/input")
  #expect(answer(mice: "pad", "pad-mouse") == nil)
  session.wait(100)
  #expect(answer(mice: "pad-1", "pad-mouse", "pad") == request)
  session.save("/dev/input")
  #expect(answer(mice: "pad", "pad-1") == nil)
  for peer in session.peers where peer.path.hasSuffix(".socket2.sock") { peer.say("configreloaded>>\n".utf8) }
  #expect(answer(mice: "pad", "pad-1") == request)
  #expect(!session.log.contains { $0.contains("Hyprland") })
}
