import Agent
import Config
import Linux
import Testing
import Wire

private let (shell, kwin) = ("org.gestured.Shell", "org.kde.KWin")

extension Session {
  /// The focus that the service was last told.
  var focus: FocusedWindow {
    wait(100)
    return said.compactMap { if case .focus(let window) = $0 { window } else { nil } }.last ?? FocusedWindow()
  }

  /// The disabled devices that the service was last told of.
  var switchedOff: Set<String> {
    wait(100)
    return said.compactMap { if case .switchedOff(let names) = $0 { names } else { nil } }.last ?? []
  }
}

/// Starts a session in which the names get their owners after the agent has started.
private func start(owning names: Set<String> = [], prepare: (Session) -> Void = { _ in }) throws -> Session {
  let session = try Session(prepare: prepare)
  session.owned = names
  session.wait(0)
  return session
}

private func startGNOME() throws -> Session {
  try start(owning: [shell]) {
    $0.methods["GetState"] = { _ in [.text("krita"), .flag(false), .text("enabled")] }
  }
}

@Test func gnomeTellsTheFocusUntilItsExtensionGoes() throws {
  let session = try startGNOME()
  #expect(session.focus == FocusedWindow(application: "krita"))
  for _ in 0..<2 { session.emit("StateChanged", .text("mpv"), .flag(true), .text("enabled")) }
  #expect(
    session.focus == FocusedWindow(application: "mpv", isFullscreen: true)
      && session.said.count { $0 == .focus(session.focus) } == 1)
  session.emit("StateChanged", .text(""), .flag(false), .text("disabled"))
  #expect(session.focus.application == nil && session.switchedOff == ["Pad"])
  session.owned = []
  session.wait(0)
  #expect(session.focus == FocusedWindow() && session.switchedOff.isEmpty)
}

@Test func onlyABuiltInPadIsOffBesideAMouse() throws {
  let session = try startGNOME()
  session.touchNodes.append(TouchNode("event9", name: "Desk pad", isPad: true, isBuiltIn: false))
  for hasMouse in [false, true, false] {
    session.hasExternalMouse = hasMouse
    session.emit("StateChanged", .text("krita"), .flag(false), .text("disabled-on-external-mouse"))
    #expect(session.switchedOff == (hasMouse ? ["Pad"] : []))
  }
}

@Test func gnomesSwitchOnlyAsksAndIsToldAgainWhenTheShellReturns() throws {
  let session = try startGNOME()
  session.emit("PauseRequested", .flag(true))
  #expect(session.said.last == .pause(.begin(seconds: nil)))
  #expect(session.calls(to: "ShowState").last?.arguments == [.text("stopped")])
  session.agent?.handle(.pause(.on(until: nil)))
  for names in [[], [shell]] as [Set<String>] {
    session.owned = names
    session.wait(0)
  }
  #expect(session.calls(to: "ShowState").filter { $0.arguments == [.text("paused")] }.count == 2)
  session.agent?.noteDisconnection()
  #expect(session.calls(to: "ShowState").last?.arguments == [.text("stopped")])
}

@Test func kwinRunsAScriptThatCallsThisAgentAndReadsNoTitle() throws {
  let session = try start(owning: [kwin])
  let scripting = session.calls.filter { $0.endpoint.path == "/Scripting" }.map(\.method)
  #expect(scripting.first == "unloadScript" && scripting.last == "start")
  let path = try #require(session.calls(to: "loadScript").last?.arguments.first?.text)
  let words = try #require(session.runtimeFiles[path]).split { "'(.),".contains($0) }
  #expect(words.contains("SetFocus") && words.contains("resourceClass") && !words.contains("caption"))
  session.callAgent("SetFocus", .text("org.kde.krita"), .flag(false), .flag(true))
  #expect(session.focus == FocusedWindow(application: "org.kde.krita", canCancelTouches: true))
  session.callAgent("SetFocus", .text("org.kde.krita"), .flag(true), .flag(false))
  #expect(session.focus == FocusedWindow(application: "org.kde.krita", isFullscreen: true))
  session.owned = []
  session.wait(0)
  #expect(session.focus == FocusedWindow())
}

@Test func kwinsSwitchIsReadWhenItsSettingsAreSaved() throws {
  let session = try start(owning: [kwin])
  for isOn in [false, true] {
    session.objects["event7"] = ["enabled": .flag(isOn)]
    session.save("kcminputrc")
    #expect(session.switchedOff == (isOn ? [] : ["Pad"]))
  }
}

@Test func kwinsSwitchOnTheOriginalCountsWithNoSecondSave() throws {
  let session = try start(owning: [kwin]) {
    $0.clones = [("event3", "event7")]
    for node in ["event3", "event7"] { $0.objects[node] = ["enabled": .flag(true)] }
  }
  for isOn in [false, true] {
    session.objects["event3"] = ["enabled": .flag(isOn)]
    session.save("kcminputrc")
    #expect(session.switchedOff == (isOn ? [] : ["Pad"]))
  }
}

func swayMessage(_ kind: UInt32, _ payload: String = "") -> [UInt8] {
  Array("i3-ipc".utf8) + bytes(ofWords: UInt32(payload.utf8.count), kind) + Array(payload.utf8)
}

private func startSway() throws -> (Session, Peer) {
  let session = try start { $0.variables = ["SWAYSOCK": "/run/sway.sock"] }
  return (session, try #require(session.peers.last))
}

@Test func swayIsAskedForItsDevicesAfterEachChange() throws {
  let (session, sway) = try startSway()
  sway.received = []
  sway.say(swayMessage(77, "not JSON") + swayMessage(0x8000_0015, #"{"change": "libinput_config"}"#))
  #expect(sway.received == swayMessage(100))
  sway.say(
    swayMessage(100, #"[{"name": "Screen", "type": "touch", "libinput": {"send_events": "disabled"}}]"#))
  #expect(session.switchedOff == ["Screen"])
  sway.close()
  #expect(session.switchedOff.isEmpty)
}

@Test func anyCompositorMayTellTheFocus() throws {
  let session = try Session()
  for window in [FocusedWindow(application: "mpv", isFullscreen: true), nil] {
    session.hardware.sendCompositorState(window, [])
    #expect(session.focus == window ?? FocusedWindow())
  }
}

@Test func x11FollowsTheActiveWindowAndReadsNoTitle() throws {
  let display = Display()
  let session = try start { ($0.display, $0.variables) = (display, ["DISPLAY": ":0"]) }
  display.set("WM_CLASS", of: 9, to: Array("gimp-2.10\0Gimp\0".utf8))
  display.set("_NET_ACTIVE_WINDOW", of: display.root, to: bytes(ofWords: 9))
  #expect(session.focus == FocusedWindow(application: "Gimp"))
  display.set("_NET_WM_STATE", of: 9, to: bytes(ofWords: 99, display.atom("_NET_WM_STATE_FULLSCREEN")))
  #expect(session.focus.isFullscreen)
  display.set("_NET_ACTIVE_WINDOW", of: display.root, to: [0, 0])
  #expect(session.focus == FocusedWindow())
  #expect(
    display.namesRead == [
      "_NET_ACTIVE_WINDOW", "WM_CLASS", "_NET_WM_STATE", "_SCREENSAVER_STATUS", "_NET_SUPPORTED",
    ])
}

@Test(
  arguments: [("Device Enabled", [0]), ("libinput Send Events Mode Enabled", [1, 0])] as [(String, [UInt8])])
func x11HasTwoSwitches(property: String, off: [UInt8]) throws {
  let display = Display()
  let session = try start { ($0.display, $0.variables) = (display, ["DISPLAY": ":0"]) }
  display.deviceProperties[11] = ["Device Node": Array("/dev/input/event7\0".utf8), property: off]
  #expect(session.switchedOff == ["Pad"])
  display.onEvent(.closed)
  #expect(session.switchedOff.isEmpty)
}

@Test func xwaylandIsLeftAlone() throws {
  let display = Display()
  _ = try start { ($0.display, $0.variables) = (display, ["DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"]) }
  #expect(display.namesRead.isEmpty)
}

@Test(arguments: [(["body-markup"], "a &lt;b&gt; &amp;"), (["body"], "a <b> &")])
func aMessageStaysTextAndReplacesTheLast(capabilities: [String], body: String) throws {
  let session = try start {
    $0.methods["GetCapabilities"] = { _ in [.list(capabilities.map(BusValue.text))] }
    $0.methods["Notify"] = { _ in [.int(5)] }
  }
  for line in 1...2 {
    session.agent?.personal.load("mine.toml") { () throws(ConfigError) in
      throw ConfigError([Problem(at: Position(line: line, column: 1), "a <b> &")])
    }
    session.wait(0)
  }
  #expect(session.calls(to: "Notify").map(\.arguments[1]) == [.unsigned(0), .unsigned(0)])
  #expect(session.calls(to: "CloseNotification").map(\.arguments) == [[.unsigned(5)]])
  #expect(session.calls.last?.arguments[4] == .text("mine.toml, line 2: " + body))
}

@Test func hyprlandsSwitchHoldsUntilItChangesOrTheConfigIsLoadedAgain() throws {
  let session = try start {
    $0.variables = ["XDG_RUNTIME_DIR": "/run", "HYPRLAND_INSTANCE_SIGNATURE": "abc"]
  }
  func switchedOff(after line: String) -> Set<String> {
    for peer in session.peers where peer.path.hasSuffix(".socket2.sock") { peer.say("\(line)\n".utf8) }
    return session.switchedOff
  }
  #expect(switchedOff(after: "custom>>gestured-device,pad-mouse,false") == [])
  #expect(switchedOff(after: "activewindow>>gestured-device,pad,false") == [])
  #expect(switchedOff(after: "custom>>gestured-device,pad,false") == ["Pad"])
  #expect(switchedOff(after: "custom>>gestured-device,pad,true") == [])
  #expect(switchedOff(after: "custom>>gestured-device,pad,false") == ["Pad"])
  #expect(switchedOff(after: "configreloaded>>") == [])
}
