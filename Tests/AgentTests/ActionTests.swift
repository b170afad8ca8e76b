import Agent
import Linux
import TestSupport
import Testing
import Wire

extension Session {
  fileprivate var offered: OfferedActions? {
    lines.compactMap { if case .personal(.actions(let offer)) = $0.line { offer } else { nil } }.last
  }

  fileprivate func perform(_ action: String) {
    agent?.handle(.action(name: "x", action: action, keys: ""))
    wait(0)
  }
}

@Test func gnomeOffersShortcutsOnlyUntilItsExtensionRuns() throws {
  let session = try Session(owning: ["org.gnome.Shell"]) {
    $0.methods["ListActions"] = { _ in [.list([.text("close-window"), .text("unheard-of")])] }
    $0.objects["Shell"] = ["OverviewActive": .flag(true)]
  }
  #expect(session.offered?.shortcuts.contains("close-window") == true)
  #expect(session.offered?.performed == ["overview", "play-pause", "next-track", "previous-track"])
  session.owned.insert("org.gestured.Shell")
  session.wait(0)
  #expect(session.offered?.shortcuts.contains("close-window") == false)
  session.perform("close-window")
  session.perform("overview")
  #expect(session.calls(to: "Perform").map(\.arguments) == [[.text("close-window")]])
  #expect(session.objects["Shell"]?["OverviewActive"] == .flag(false))
}

@Test(arguments: [true, false]) func plasmaOffersItsOverviewOnlyIfTheEffectIsLoaded(isLoaded: Bool) throws {
  let session = try Session(owning: ["org.kde.KWin"]) {
    $0.methods["isEffectLoaded"] = { _ in [.flag(isLoaded)] }
  }
  #expect(session.offered?.performed.contains("overview") == isLoaded)
  session.perform("minimize")
  #expect(session.calls(to: "invokeShortcut").map(\.arguments) == [[.text("Window Minimize")]])
}

@Test func musicGoesToThePlayingPlayerAndThenStaysWithIt() throws {
  let names = ["a", "b"].map { BusValue.text("org.mpris.MediaPlayer2." + $0) } + [.text("org.other")]
  let session = try Session { $0.methods["ListNames"] = { _ in [.list(names)] } }
  for status in ["Playing", "Paused"] {
    session.objectsByService = [
      "org.mpris.MediaPlayer2.a": ["PlaybackStatus": .text("Paused")],
      "org.mpris.MediaPlayer2.b": ["PlaybackStatus": .text(status)],
    ]
    session.perform("play-pause")
  }
  #expect(session.calls(to: "PlayPause").map(\.endpoint.service.last) == ["b", "b"])
}

@Test func onX11OnlyWhatTheWindowManagerSupportsIsOfferedAndNoPanelIsClosed() throws {
  let display = Display()
  let session = try Session { ($0.display, $0.variables) = (display, ["DISPLAY": ":0"]) }
  let supported = bytes(ofWords: display.atom("_NET_CLOSE_WINDOW"), display.atom("_NET_CURRENT_DESKTOP"))
  display.set("_NET_SUPPORTED", of: display.root, to: supported)
  #expect(session.offered?.performed.intersection(["close-window", "minimize"]) == ["close-window"])
  display.set("_NET_NUMBER_OF_DESKTOPS", of: display.root, to: bytes(ofWords: 2))
  display.set("_NET_WM_WINDOW_TYPE", of: 5, to: bytes(ofWords: display.atom("_NET_WM_WINDOW_TYPE_DOCK")))
  for window: UInt32 in [5, 6] {
    display.set("_NET_ACTIVE_WINDOW", of: display.root, to: bytes(ofWords: window))
    session.perform("close-window")
  }
  for action in ["previous-workspace", "next-workspace"] { session.perform(action) }
  #expect(display.requests == ["_NET_CLOSE_WINDOW 6 [0, 2]", "_NET_CURRENT_DESKTOP 1 [1, 0]"])
}

@Test(arguments: [
  (Pause.on(until: nil), PauseRequest?.some(.begin(seconds: nil))), (.on(until: 61), .begin(seconds: 50)),
  (.on(until: 5), nil), (.off, nil),
])
func aRestartedServiceIsAskedForWhatIsLeftOfAPause(pause: Pause, request: PauseRequest?) throws {
  let session = try Session()
  session.agent?.handle(.pause(pause))
  session.wait(10_000)
  session.agent?.handle(.invitation)
  let requests = session.lines.compactMap {
    if case .personal(.pause(let asked)) = $0.line { asked } else { nil }
  }
  #expect(requests.first == request)
}
