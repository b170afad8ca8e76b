import Agent
import Linux
import Testing
import Wire

// The keymaps are xkeyboard-config's own.

extension KeyboardLayout {
  /// The keys that type each of the characters, with `-` for one that it lacks.
  fileprivate func keys(for characters: String) -> String {
    characters.utf8.map { character in
      keystrokes[character].map { ($0.needsShift ? "shift+" : "") + $0.key.name.dropFirst("KEY_".count) }
        ?? "-"
    }.joined(separator: " ")
  }
}

extension Session {
  /// The keys for `a`, `z` and `t` in the last layout that the agent reported.
  fileprivate var reportedKeys: String? {
    wait(100)
    let layouts = lines.compactMap {
      if case .personal(.layout(let layout)) = $0.line { [layout] } else { nil }
    }
    return layouts.last?[0]?.keys(for: "azt")
  }

  fileprivate func giveKeymap(_ layouts: String, activeIndex: Int? = nil) {
    need(RequiredControls(layout: true))
    hardware.sendKeymap?(Keymap(layouts: layouts), activeIndex)
  }
}

@Test(arguments: [
  ("fr", 0, "Q W shift+1 shift+M 8 -"), ("fr,de", 1, "A Y 1 shift+MINUS shift+SLASH -"),
  ("us(dvorak)", 0, "A SLASH 1 shift+LEFTBRACE shift+APOSTROPHE MINUS"),
  ("ru", 0, "A Z 1 shift+7 shift+MINUS LEFTBRACE"), ("fr,ru", 1, "Q W 1 shift+7 shift+MINUS -"),
  ("us(dvorak),ru", 1, "A SLASH 1 shift+7 shift+MINUS -"),
  ("br", 0, "A Z 1 shift+RO shift+MINUS RIGHTBRACE"), ("fr,de", 2, "Q W shift+1 shift+M 8 -"),
])
func eachCharacterIsFoundOnTheKeyThatTypesIt(layouts: String, index: Int, keys: String) throws {
  let layout = try #require(Keymap(layouts: layouts)).layout(at: index)
  #expect(layout.keys(for: "az1?_[") == keys)
  let line = AgentLine.personal(.layout(layout))
  #expect(AgentLine(ArraySlice(line.text.utf8.dropLast())) == line)
}

@Test func theServicesOwnUSLayoutIsXkeyboardConfigs() {
  #expect(Keymap(layouts: "us")?.layout(at: 0) == .us && KeyboardLayout.us.keystrokes.count == 94 - 26)
}

@Test func theKeymapIsFollowedOnlyOnceAGestureNeedsItAndToldToEachNewService() throws {
  let session = try Session()
  session.need(RequiredControls(volume: true))
  #expect(session.hardware.sendKeymap == nil)
  session.giveKeymap("fr,de", activeIndex: 1)
  #expect(session.reportedKeys == "A Y T")
  let count = session.lines.count
  session.agent?.handle(.invitation)
  #expect(session.lines.dropFirst(count).contains { $0.line.text.hasPrefix("layout !=") })
  session.hardware.sendKeymap?(nil, nil)
  #expect(session.reportedKeys == nil)
}

@Test func whereNoDesktopNamesTheActiveLayoutOnlyWhatAllAgreeOnIsKnown() throws {
  let session = try Session()
  session.giveKeymap("fr")
  #expect(session.reportedKeys == "Q W T")
  session.giveKeymap("us,de")
  #expect(session.reportedKeys == "A - T")
}

@Test(arguments: [
  ("org.gestured.Shell", "GetLayout", "LayoutChanged"), ("org.kde.keyboard", "getLayout", "layoutChanged"),
])
func gnomeAndPlasmaSayWhichLayoutIsActive(service: String, method: String, signal: String) throws {
  let session = try Session(owning: [service]) { $0.methods[method] = { _ in [.int(0)] } }
  session.giveKeymap("fr,de")
  #expect(session.reportedKeys == "Q W T")
  session.methods[method] = { _ in [.int(1)] }
  session.emit(signal)
  #expect(session.reportedKeys == "A Y T")
}

@Test(arguments: [
  ("French", "Q W T"), ("German", "A Y T"), ("English (Dvorak)", "A SLASH K"), ("Mine", "- - -"),
])
func onSwayAndHyprlandTheVirtualKeyboardsOwnLayoutCounts(name: String, keys: String) throws {
  let sway = try Session { $0.variables = ["SWAYSOCK": "/run/sway.sock"] }
  sway.giveKeymap("us,fr")
  let inputs = """
    [{"name": "Other", "xkb_active_layout_name": "English (US)"}, {"name": "gestured keys", "type": "pointer"},
     {"name": "gestured keys", "xkb_active_layout_name": "\(name)"}]
    """
  let peer = try #require(sway.peers.first { $0.received.starts(with: "i3-ipc".utf8) })
  peer.say(swayMessage(100, inputs))
  #expect(sway.reportedKeys == keys)

  let hyprland = try Session {
    $0.variables = ["XDG_RUNTIME_DIR": "/run", "HYPRLAND_INSTANCE_SIGNATURE": "abc"]
  }
  hyprland.giveKeymap("us,fr")
  let (events, first) = (hyprland.peers[0], hyprland.peers[hyprland.peers.count - 1])
  first.close()
  events.say("activelayout>>gestured-keys,\(name)\n".utf8)
  hyprland.peers.last?.say(#"{"keyboards": [{"name": "gestured-keys", "active_keymap": "\#(name)"}]}"#.utf8)
  hyprland.peers.last?.close()
  #expect(hyprland.reportedKeys == keys)
}

@Test func aLayoutThatFlickersIsReportedAtMostTwentyTimesASecond() throws {
  let session = try Session()
  session.need(RequiredControls(layout: true))
  let (keymap, count) = (Keymap(layouts: "fr,de"), session.lines.count)
  for index in 0..<200 {
    session.hardware.sendKeymap?(keymap, index % 2)
    session.wait(5)
  }
  #expect(session.reportedKeys == "A Y T" && session.lines.count - count <= 21)
}
