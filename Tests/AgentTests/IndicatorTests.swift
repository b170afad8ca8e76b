import Gestures
import Linux
import Testing

private let swayOSD = "org.erikreider.swayosd-server"

@Test func theIndicatorIsPacedAndEndsOnTheLastLevel() throws {
  let session = try Session()
  session.answers["Notify"] = .int(7)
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
])
func theDesktopOrTheUserChoosesTheIndicator(owned: [String], config: String, expected: [String]) throws {
  let session = try Session(owning: Set(owned), config)
  session.drag([40])
  #expect(session.calls.map(\.method) + session.programs.map(\.arguments[0]) == expected)
}

@Test func aHungSwayOSDIsKilledAndTheNewestLevelShown() throws {
  let session = try Session(owning: [swayOSD])
  session.drag(20...30)
  session.wait(2000)
  #expect(session.programs.map(\.arguments[2]) == ["0.2", "0.3"])
}

@Test func plasmaLearnsTheLastLevelOfThePanelOnly() throws {
  let session = try Session(owning: ["org.kde.plasmashell", "org.kde.ScreenBrightness"])
  session.answers = [
    "DisplaysDBusNames": .list([.text("display0")]), "IsInternal": .flag(true), "MaxBrightness": .int(10000),
  ]
  session.drag([30, 40])
  session.drag([50], name: "ddcci5")
  session.drag([60], light: "keyboard-backlight")
  #expect(session.calls(to: "SetBrightness").map(\.arguments) == [[.int(4000), .unsigned(1)]])
  #expect(session.calls(to: "keyboardBrightnessChanged").count == 1)
}
