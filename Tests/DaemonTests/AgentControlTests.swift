import Daemon
import Engine
import Formats
import Gestures
import Lights
import TestSupport
import Testing
import Wire

private let volume = "gesture.brightness.action = \"volume\"\n"
private let longDrag = [Finger].row(landing: [0, 0, 0], until: 1000, velocity: .heading(0, speed: 20))
private let downwards = [Finger].row(
  landing: [0, 0, 0], until: 300, velocity: .heading(180, speed: 40), y: 20)

/// An agent with monitors and a sound server.
private final class Agent {
  var levels: [String: Int]
  var hanging: Set<String> = []
  /// The level that a control is next found at, whatever it was told.
  var surprises: [String: Int] = [:]
  private(set) var written: [String: [Int]] = [:]
  private(set) var unanswered: [Int] = []
  private let machine: Machine

  init(on machine: Machine, _ offer: String, at levels: [String: Int]) {
    self.machine = machine
    self.levels = levels
    machine.respond = { [weak self] event, to in to == 1 ? self?.respond(to: event) ?? [] : [] }
    machine.connect(1, "1 agent level volume")
    say("offer " + offer)
    machine.wait(600)
  }

  var needs: [RequiredControls] {
    machine.heard(by: 1).compactMap { if case .needs(let needs) = $0 { needs } else { nil } }
  }

  func say(_ line: String) { machine.post(.client(1, .line(ArraySlice(line.utf8)))) }

  private func respond(to event: Event) -> [AgentLine] {
    guard case .request(let request) = event else { return [] }
    let name = request.control ?? "panel"
    guard !hanging.contains(name) || request.value == nil else {
      unanswered.append(request.id)
      return []
    }
    if let surprise = surprises.removeValue(forKey: name) {
      levels[name] = surprise
    } else if let value = request.value {
      levels[name] = value
      written[name, default: []].append(value)
    }
    return [.answer(id: request.id, levels[name].map { .done(level: $0) } ?? .refused)]
  }
}

extension Machine {
  fileprivate func names(heardBy client: ClientID) -> Set<String> {
    Set(heard(by: client).compactMap { if case .level(let level) = $0 { level.name } else { nil } })
  }

  fileprivate func problems(_ topic: Status.Topic) -> [String] {
    connect(9, "1 status")
    defer { post(.client(9, .closed)) }
    let greeting = heard(by: 9).split(separator: .hello(version: 1)).last ?? []
    return Array(greeting).statuses.filter { $0.topic == topic && $0.isProblem }.map(\.text)
  }
}

@Test func theLidMovesTheDragToTheMonitorAndBack() throws {
  let machine = try Machine { $0.pads = [$0.makePad(.pad, ["ID_INPUT_TOUCHPAD_INTEGRATION": "external"])] }
  let agent = Agent(on: machine, "ddc-DP-1=100", at: ["ddc-DP-1": 50])
  #expect(agent.needs == [])
  machine.closeLid(true)
  machine.play(drag, rest: 1000)
  #expect(
    agent.needs.first == RequiredControls(monitors: true) && agent.levels["ddc-DP-1"] ?? 0 > 60
      && machine.level == 500)
  let before = agent.written
  machine.closeLid(false)
  machine.play(drag)
  #expect(
    agent.needs.last == RequiredControls() && agent.written == before && machine.level ?? 0 > 600
      && machine.pad.clones == 1)
}

@Test func aMonitorThatHangsDelaysNoOtherScreen() throws {
  let machine = try Machine("backlight.screens = \"all\"")
  let agent = Agent(
    on: machine, "panel ddc-DP-1=100 ddc-DP-2=100", at: ["panel": 500, "ddc-DP-1": 50, "ddc-DP-2": 50])
  agent.hanging = ["ddc-DP-1"]
  let busy = { agent.say("busy \(agent.unanswered.last ?? 0)") }
  machine.play(longDrag, rest: 0, at: [400: busy, 800: busy])
  for _ in 0..<20 {
    busy()
    machine.wait(400)
  }
  #expect(
    agent.written["panel"]?.count ?? 0 > 40 && agent.levels["ddc-DP-2"] ?? 0 > 80 && machine.level == 500)
  #expect(machine.warnings == [])
  agent.say("offer panel ddc-DP-1=0 ddc-DP-2=100")
  #expect(machine.problems(.monitors) == ["ddc-DP-1 does not answer over DDC"])
  #expect(machine.daemon.hierarchy.contains { $0.contains("brightness on panel, ddc-DP-2 across") })
}

@Test func aKernelMonitorThatHangsIsNamedUntilItAnswers() throws {
  let machine = try Machine { $0.lights = [Light(name: "ddcci5", kind: .backlight, maximum: 1000)] }
  machine.play(longDrag, rest: 6000, at: [300: { machine.blockedCommands = [] }])
  #expect(machine.problems(.monitors) == ["ddcci5 does not answer over DDC"])
  machine.unblockOrders()
  machine.wait(1000)
  #expect(machine.problems(.monitors) == [] && machine.level ?? 0 > 800 && machine.daemon.deadline == nil)
}

@Test func aDesktopsMonitorsGetNoSecondWriter() throws {
  let machine = try Machine { $0.lights = [Light(name: "ddcci5", kind: .backlight, maximum: 1000)] }
  let agent = Agent(on: machine, "desktop-display0=10000", at: ["desktop-display0": 5000])
  machine.play(drag)
  #expect(agent.written["desktop-display0"]?.count ?? 0 > 10 && machine.level == 500)
}

@Test func aDesktopThatMovesBothPanelsIsTheOnlyWriterOfEither() throws {
  let machine = try Machine {
    $0.lights.append(Light(name: "lower", kind: .backlight, maximum: 1000))
    for index in 0..<2 { $0.lights[index].attachment = .panelConnector(index) }
  }
  let agent = Agent(on: machine, "panel", at: ["panel": 500])
  machine.play(drag)
  #expect(agent.levels["panel"] ?? 0 > 600 && machine.level == 500)
}

@Test func aReleasedClientHearsOneLevelAndNoVolume() throws {
  let machine = try Machine(
    "backlight.screens = \"all\"\ngesture.loud = { type = \"drag\", fingers = 4, action = \"volume\" }")
  let agent = Agent(on: machine, "volume=65536 ddc-DP-1=100", at: ["volume": 30000, "ddc-DP-1": 50])
  machine.connect(2, "1 level")
  machine.connect(3, "1 level member volume")
  machine.play(drag, rest: 1000)
  machine.play(.row(landing: [0, 0, 0, 0], until: 300, velocity: .heading(0, speed: 40)))
  #expect(
    machine.names(heardBy: 2) == ["panel"] && machine.names(heardBy: 3) == ["panel", "ddc-DP-1", "volume"])
  for event in machine.heard(by: 3) + machine.heard(by: 1) where ["level", "needs"].contains(event.name) {
    #expect(JSON(Message(event).json.utf8).flatMap(Event.init) == event)
  }
  #expect(agent.written.count == 2)
}

@Test(arguments: [("", 65536), ("volume.max = 60", 39321)])
func aVolumeDragIsContinuousAndStopsAtItsCeiling(config: String, ceiling: Int) throws {
  let machine = try Machine(volume + config)
  let agent = Agent(on: machine, "volume=65536", at: ["volume": 13000])
  machine.play(longDrag)
  let levels = agent.written["volume"] ?? []
  #expect(agent.needs.first == RequiredControls(volume: true) && machine.presses == 0)
  #expect(Set(levels).count >= 30 && levels == levels.sorted() && (13001..<14000).contains(levels.first ?? 0))
  for _ in 0..<2 { machine.play(longDrag) }
  #expect(agent.written["volume"]?.max() == ceiling)
}

@Test func aBoostedVolumeComesDownGraduallyAndNeverGoesUp() throws {
  let machine = try Machine(volume)
  let agent = Agent(on: machine, "volume=65536", at: ["volume": 98304])
  machine.play(drag)
  #expect(agent.written == [:])
  machine.play(downwards)
  #expect(
    (96000..<98304).contains(agent.written["volume"]?.first ?? 0) && agent.levels["volume"] ?? 0 > 80000)
}

@Test func aDragGoesOnFromTheVolumeOfANewOutput() throws {
  let machine = try Machine(volume)
  let agent = Agent(on: machine, "volume=65536", at: ["volume": 40000])
  machine.play(longDrag, at: [500: { agent.surprises["volume"] = 6000 }])
  #expect((15000...18000).contains(agent.levels["volume"] ?? 0))
}

@Test(arguments: ["offer", nil]) func aSoundServerOrAgentThatGoesEndsOneDragAndKeysTakeTheNext(line: String?)
  throws
{
  let machine = try Machine(volume)
  let agent = Agent(on: machine, "volume=65536", at: ["volume": 13000])
  let leave = { if let line { agent.say(line) } else { machine.post(.client(1, .closed)) } }
  machine.play(longDrag, at: [500: leave])
  #expect(machine.presses == 0 && machine.pad.desktop.isUntouched && machine.daemon.deadline == nil)
  machine.play(longDrag)
  #expect(machine.presses > 2)
}

@Test func aVolumeLimitWrittenAsAShareIsNotPassedByKeys() throws {
  let machine = try Machine(volume + "volume.max = 0.8")
  machine.play(longDrag)
  #expect(machine.presses == 0)
}

@Test func aSwipeMovesTheVolumeByAboutOneKeyPress() throws {
  let machine = try Machine(
    "gesture.brightness = { type = \"swipe\", direction = \"up\", action = \"volume\" }")
  let agent = Agent(on: machine, "volume=65536", at: ["volume": 32768])
  machine.play(.row(landing: [0, 0, 0], until: 200, velocity: .heading(0, speed: 150)))
  #expect(agent.written == ["volume": [36045]] && machine.presses == 0)
}

@Test func aHandThatComesBackToThePadRemindsTheAgent() throws {
  let machine = try Machine(volume)
  let agent = Agent(on: machine, "", at: [:])
  for rest in [1000.0, 6000, 0] { machine.play(pointing, rest: rest) }
  #expect(agent.needs.count == 3)
}

@Test(arguments: [
  "ddc-\u{1b}[2J=100", "ddc-é=100", "panel=100", "ddcci5=100", "ddc-a=-1", "ddc-a=65537", "ddc-a=",
  "ddc-a=1=2",
  "ddc-" + String(repeating: "a", count: 40) + "=100",
])
func anOfferOfAnImpossibleControlIsSkipped(word: String) {
  #expect(AgentLine(ArraySlice("offer \(word)".utf8)) == .offer(AgentCapabilities()))
}
