import Lights
import Linux
import Testing
import Wire

private let (shell, ours, powerDaemon) = (
  "org.gnome.Shell", "org.gestured.Shell", "org.gnome.SettingsDaemon.Power"
)

extension Session {
  /// Nil is an extension that the shell has not loaded.
  fileprivate func setExtension(state: Double?) {
    methods["GetExtensionInfo"] = { _ in [.dictionary(state.map { ["state": .double($0)] } ?? [:])] }
  }

  fileprivate func setSlider(_ position: Double, _ range: ClosedRange<Int>, isBuiltIn: Bool = true) {
    methods["GetBrightness"] = { _ in
      [.double(position), .int(range.lowerBound), .int(range.upperBound), .flag(isBuiltIn)]
    }
  }
}

private func gnome51(_ range: ClosedRange<Int> = 10...1000) throws -> Session {
  try Session(owning: [shell, ours, powerDaemon, "org.gnome.Shell.Brightness"]) {
    $0.setExtension(state: 1)
    $0.setSlider(0.5, range)
  }
}

private func gnome48() throws -> Session {
  try Session(owning: [shell, ours, powerDaemon]) {
    $0.setExtension(state: 1)
    $0.setSlider(0, 0...0, isBuiltIn: false)
    $0.objects["Power"] = [:]
  }
}

@Test func gnome51SetsAndShowsEachLevelItself() throws {
  let session = try gnome51()
  #expect(session.offer == AgentCapabilities(.panel, levels: 10...1000))
  session.dragThroughDesktop([40, 30])
  #expect(session.calls.map(\.method) == ["GetBrightness", "SetBrightness", "SetBrightness"])
  #expect(session.calls.last?.arguments.last == .flag(true))
}

@Test(arguments: [0...7, 1...100, 4...496, 960...96000])
func theShellWritesExactlyTheLevelThatWasAskedFor(range: ClosedRange<Int>) throws {
  let (session, lowest, maximum) = (try gnome51(range), range.lowerBound, range.upperBound)
  for level in Array(stride(from: lowest, to: maximum, by: range.count / 60 + 1)) + [maximum] {
    session.request(level, outOf: maximum)
    let position = try #require(session.calls.last?.arguments.first?.double)
    #expect(Int(Double(lowest) + Double(maximum - lowest) * position) == level)
    session.setSlider(position, range)
    #expect(session.request(nil, outOf: maximum) == .done(level: level))
  }
}

@Test func inHDRTheWholeDragIsTheWholeSlider() throws {
  let session = try gnome51(10...210)
  #expect(session.request(nil) == .done(level: 500))
  session.request(1000)
  #expect(session.calls.last?.arguments.first == .double(1))
  for broken in [Double.nan, -1, .infinity] {
    session.setSlider(broken, 10...210)
    #expect(session.request(nil) == .done(level: broken > 0 ? 1000 : 0))
  }
}

@Test func gnome51LearnsALevelThatTheServiceWrote() throws {
  let session = try gnome51()
  session.drag([50, 100])
  #expect(session.calls(to: "SetBrightness").map(\.arguments) == [[.double(1), .flag(true)]])
  #expect(session.calls(to: "ShowLevel").count == 2 && session.calls(to: "Set").isEmpty)
}

@Test func theOfferFollowsTheExtensionAndTheMonitors() throws {
  let session = try gnome51()
  session.setSlider(0.5, 10...210, isBuiltIn: false)
  session.emit("MonitorsChanged")
  #expect(session.offer == AgentCapabilities(.monitor, levels: 10...210))
  session.owned.remove(ours)
  session.wait(0)
  #expect(session.offer == AgentCapabilities())
}

@Test(arguments: [
  (7, "raw", 0), (15, "firmware", 1), (100, "firmware", 1), (496, "raw", 4), (19393, "raw", 193),
])
func gnome48IsToldAtTheLiftAndNeverStepsBack(maximum: Int, type: String, lowest: Int) throws {
  let session = try gnome48()
  #expect(session.offer == AgentCapabilities())
  session.panel = Light(name: "panel", kind: .backlight, maximum: maximum)
  session.panel?.type = type
  for end in stride(from: lowest + 1, to: maximum, by: maximum / 120 + 1) {
    for direction in [1, -1] {
      let before = session.calls(to: "Set").count
      for (value, isFinal) in [(end - direction, false), (end, false), (end, true)] {
        session.agent?.handle(
          .level(
            Level(
              light: "backlight", name: "panel", value: value, maximum: maximum, percent: 50,
              isFinal: isFinal,
              isRising: isFinal ? direction > 0 : nil
            )))
      }
      session.wait(0)
      let percent = try #require(session.objects["Power"]?["Brightness"]?.int)
      let written = lowest + (percent * (maximum - lowest) + 50) / 100
      #expect((0...maximum / 100).contains((written - end) * direction))
      #expect(session.calls(to: "Set").count == before + 1)
    }
  }
}

@Test func gnome48IsNotToldOfAnotherBacklight() throws {
  let session = try gnome48()
  session.drag([30, 40], name: "second_panel")
  #expect(session.calls.map(\.method) == ["ShowLevel", "ShowLevel"])
}

@Test func theExtensionIsEnabledOnceAndStaysOffIfTheUserSaysSo() throws {
  let session = try Session(owning: [shell]) { $0.setExtension(state: nil) }
  #expect(session.offer?.notice == .extensionUnknown && session.marks.isEmpty)
  session.methods["EnableExtension"] = { [unowned session] _ in
    session.setExtension(state: 1)
    return [.flag(true)]
  }
  session.setExtension(state: 6)
  session.emit("ExtensionStateChanged")
  #expect(session.offer == AgentCapabilities())
  session.setExtension(state: 2)
  session.emit("ExtensionStateChanged")
  #expect(session.offer?.notice == .extensionOff)
  #expect(session.calls(to: "EnableExtension").map(\.arguments) == [[.text("shell@gestured")]])

  var isEnabled = false
  let nextLogin = try Session(owning: [shell]) {
    $0.marks = session.marks
    $0.setExtension(state: 6)
    $0.methods["EnableExtension"] = { _ in
      isEnabled = true
      return []
    }
  }
  #expect(!isEnabled && nextLogin.offer?.notice == .extensionOff)
}

@Test func anExtensionThatIsStartingIsNotCalledOff() throws {
  let session = try Session(owning: [shell]) {
    $0.setExtension(state: 6)
    $0.methods["EnableExtension"] = { _ in [.flag(true)] }
  }
  session.methods["GetExtensionInfo"] = { _ in [.dictionary(["state": .double(6), "enabled": .flag(true)])] }
  session.emit("ExtensionStateChanged")
  #expect(session.offers == [AgentCapabilities()] && !session.marks.isEmpty)
}

@Test(arguments: [(3, AgentCapabilities.Notice.extensionBroken), (4, .extensionBroken), (6, .extensionsOff)])
func theAgentSaysWhyTheExtensionDoesNotRun(state: Double, notice: AgentCapabilities.Notice) throws {
  let session = try Session(owning: [shell]) {
    $0.setExtension(state: state)
    $0.objects["Shell"] = ["UserExtensionsEnabled": .flag(false)]
  }
  #expect(session.offer == AgentCapabilities(notice: notice))
}

@Test(arguments: [(nil, 1), (2, 0)] as [(Double?, Int)])
func aDragAsksOnceForALoginIfGNOME51HasNotLoadedTheExtension(state: Double?, count: Int) throws {
  let session = try Session(owning: [shell, "org.gnome.Shell.Brightness"]) { $0.setExtension(state: state) }
  for _ in 0..<2 { session.drag([40, 30]) }
  #expect(session.calls(to: "Notify").count == count)
}
