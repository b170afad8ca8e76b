import Gestures
import Linux
import Testing
import Wire

private let swayOSD = "org.erikreider.swayosd-server"

@Test func theIndicatorIsPacedAndEndsOnTheLastLevel() throws {
  let session = try Session()
  session.methods["Notify"] = { _ in [.int(7)] }
  session.drag(20...80)
  let calls = session.calls(to: "Notify")
  #expect((28...32).contains(calls.count) && calls.last?.arguments[3] == .text("Brightness 80%"))
  #expect(zip(calls, calls.dropFirst()).allSatisfy { $1.time - $0.time >= .microseconds(33_334) })
  #expect(calls.dropFirst().allSatisfy { $0.arguments[1] == .unsigned(7) })
}

@Test(arguments: [
  (["org.kde.plasmashell", swayOSD], "", ["brightnessChanged"]), (["org.gnome.Shell", swayOSD], "", []),
  ([swayOSD], "", ["swayosd-client"]), ([], "", ["Notify"]),
  (["org.kde.plasmashell"], "indicator = \"notification\"", ["Notify"]), ([], "indicator = \"none\"", []),
  (["org.gnome.Shell", "org.gestured.Shell", swayOSD], "", ["ShowLevel"]),
  (["org.gnome.Shell", "org.gestured.Shell"], "indicator = \"none\"", []),
])
func theDesktopOrTheUserChoosesTheIndicator(owned: [String], config: String, expected: [String]) throws {
  let session = try Session(owning: Set(owned), config)
  session.drag([40])
  #expect(session.calls.map(\.method) + session.programs.map(\.arguments[0]) == expected)
}

@Test(arguments: [(10.0, 33.334), (100, 200), (500, 800)])
func aSlowNotificationDaemonIsLeftTimeToDraw(latency: Double, period: Double) throws {
  let session = try Session()
  session.latency = latency
  session.drag(20...80)
  let calls = session.calls(to: "Notify")
  #expect(abs(calls[1].time.seconds(since: calls[0].time) * 1000 - period) < 0.01)
}

@Test func aSlowSwayOSDGetsTheNewestLevel() throws {
  let session = try Session(owning: [swayOSD])
  session.drag(20...30)
  session.programs[0].exit()
  #expect(session.programs.map(\.arguments[2]) == ["0.2", "0.3"])
}

@Test func aHungSwayOSDIsKilledAndTheNewestLevelShown() throws {
  let session = try Session(owning: [swayOSD])
  session.drag(20...30)
  session.wait(2000)
  #expect(session.programs.count == 1 && session.programs[0].onExit == nil)
  #expect(session.calls(to: "Notify").map(\.arguments[3]) == [.text("Brightness 30%")])
}

@Test(arguments: ["", "indicator = \"swayosd\""]) func anOldSwayOSDGivesWayForAMinute(config: String) throws {
  let session = try Session(owning: [swayOSD], config)
  session.drag([20])
  session.programs[0].exit(succeeded: false)
  session.drag([30])
  #expect(
    session.calls(to: "Notify").map(\.arguments[3]) == [.text("Brightness 20%"), .text("Brightness 30%")])
  session.wait(60_000)
  session.drag([40])
  #expect(session.programs.map(\.arguments[2]) == ["0.2", "0.4"])
  session.programs[1].exit(succeeded: false)
  #expect(session.log.count { $0.contains("\"swayosd\" failed") } == 1)
}

@Test func indicatorsFallBackToTheLastWhichIsNeverGivenUp() throws {
  let session = try Session(owning: ["org.kde.plasmashell", swayOSD]) {
    $0.methods = ["brightnessChanged": { _ in nil }, "Notify": { _ in nil }]
    $0.missingPrograms = ["swayosd-client"]
  }
  session.drag([20])
  session.drag([30])
  #expect(session.calls.map(\.method) == ["brightnessChanged", "Notify", "Notify"])
}

private let (gnomeShell, budgie) = ("org.gnome.Shell", "org.budgie_desktop.BudgieOSD")

@Test(arguments: [
  ("X-Cinnamon", ["org.Cinnamon"]), ("Budgie:GNOME", [budgie, gnomeShell]), ("Pantheon", [gnomeShell]),
  ("Phosh:GNOME", [gnomeShell]),
])
func aDesktopWithShowOSDIsNotTakenForGNOME(desktop: String, owned: [String]) throws {
  let session = try Session(owning: Set(owned)) { $0.variables = ["XDG_CURRENT_DESKTOP": desktop] }
  session.drag([40])
  let level: BusValue = desktop == "X-Cinnamon" ? .int(40) : .double(0.4)
  #expect(session.calls.map { [$0.endpoint.service, $0.method] } == [[owned[0], "ShowOSD"]])
  #expect(
    session.calls.first?.arguments == [
      .dictionary(["icon": .text("display-brightness-symbolic"), "level": level])
    ])
  #expect(session.offer?.notice == nil)
}

/// `expected` has the calls for the panel, the volume, the keyboard's light and a DDC monitor.
@Test(arguments: [
  ("com.system76.CosmicOsd", "cosmic-osd", "- - - Notify"), (budgie, "budgie-daemon", "- - Show Show"),
  ("", "dms run", "- - Notify Notify"), ("", ".dms-wrapped", "- - Notify Notify"),
  ("", "qs -c noctalia-shell", "- - Notify Notify"), ("", "noctalia", "- - Notify Notify"),
  ("", "quickshell -p /usr/share/other/shell", "Notify Notify Notify Notify"),
  ("", "vim noctalia.json", "Notify Notify Notify Notify"),
])
func aShellThatShowsALevelByItselfIsLeftToDoSo(name: String, command: String, expected: String) throws {
  let session = try Session(owning: [name, "org.freedesktop.Notifications"]) {
    $0.variables = ["WAYLAND_DISPLAY": "wayland-1"]
    $0.processes = [(7, String(command.prefix { $0 != " " }))]
    $0.commandLines = [7: String(command.map { $0 == " " ? "\0" : $0 })]
  }
  let levels = [
    ("backlight", "panel"), ("volume", "volume"), ("keyboard-backlight", "kbd"), ("backlight", "ddc-DP-1"),
  ]
  let calls = levels.map { light, name in
    let count = session.calls.count
    session.drag([40], light: light, name: name)
    return session.calls.dropFirst(count).first?.method ?? "-"
  }
  #expect(calls.joined(separator: " ") == expected)
}

@Test(arguments: [(304, true, 31), (306, false, 30), (300, true, 30), (4, false, 1), (0, false, 0)])
func mateIsToldTheFinalLevelAndNeverAFalseZero(value: Int, isRising: Bool, percent: UInt32) throws {
  let session = try Session(owning: ["org.mate.PowerManager"])
  for isFinal in [false, true] {
    let level = Level(
      light: "backlight", name: "panel", value: value, maximum: 1000, percent: value / 10, isFinal: isFinal,
      isRising: isFinal ? isRising : nil)
    session.agent?.handle(.level(level))
  }
  #expect(session.calls(to: "SetBrightness").map(\.arguments) == [[.unsigned(percent)]])
}
