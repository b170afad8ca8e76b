import Daemon
import Engine
import Formats
import Gestures
import Lights
import Linux
import TestSupport
import Testing
import Wire

/// It never reaches the top of the range.
private let longDrag = [Finger].row(landing: [0, 0, 0], until: 1500, velocity: .heading(0, speed: 8))

/// An agent, and the desktop behind it.
private final class Desktop {
  enum Manner { case prompt, refusing, silent }

  var manner = Manner.prompt
  var offer: AgentCapabilities
  /// The desktop's own copy of the level.
  var level = 500
  private(set) var requests: [LevelRequest] = []
  private(set) var written: [Int] = []
  private let machine: Machine
  private let client: ClientID

  init(
    on machine: Machine, _ offer: AgentCapabilities = AgentCapabilities(.panel), client: ClientID = 1,
    user: UInt32 = Machine.user
  ) {
    self.machine = machine
    self.offer = offer
    self.client = client
    machine.respond = { [weak self] event, to in to == client ? self?.respond(to: event) ?? [] : [] }
    machine.connect(client, user: user, "1 agent level")
  }

  var finalLevels: [Level] {
    machine.heard(by: client).compactMap {
      if case .level(let level) = $0, level.isFinal { level } else { nil }
    }
  }

  func say(_ line: AgentLine) { machine.say(line.text, as: client) }

  func finish(_ request: LevelRequest) -> AgentLine {
    if let value = request.value {
      level = value
      written.append(value)
    }
    return .answer(id: request.id, .done(level: level))
  }

  private func respond(to event: Event) -> [AgentLine] {
    if event == .invitation { return [.offer(offer)] }
    guard case .request(let request) = event else { return [] }
    requests.append(request)
    switch manner {
    case .prompt: return [finish(request)]
    case .refusing: return [.answer(id: request.id, .refused)]
    case .silent: return []
    }
  }
}

extension Machine {
  fileprivate var written: [Int] {
    effects.compactMap { if case .perform(.writeLevel(_, let level)) = $0 { level } else { nil } }
  }

  fileprivate func say(_ line: String, as client: ClientID) {
    post(.client(client, .line(ArraySlice(line.utf8))))
  }

  fileprivate func seat(_ user: UInt32 = Machine.user, isGreeter: Bool = false, isConsole: Bool = false) {
    post(
      .seat(.sessionChanged(Seat.Session(id: "2", user: user, isGreeter: isGreeter, isConsole: isConsole))))
  }
}

/// The levels that a touch writes with no agent.
private func alone(_ fingers: [Finger], _ config: String = "") throws -> [Int] {
  let machine = try Machine(config)
  machine.play(fingers)
  return machine.written
}

@Test(arguments: ["", "backlight = { min = 30, max = 60, curve = \"linear\" }"])
func theDesktopGetsTheVeryLevelsThatSysfsWould(config: String) throws {
  let machine = try Machine(config)
  let desktop = Desktop(on: machine)
  machine.play(drag)
  #expect(try desktop.written == alone(drag, config) && desktop.written.count > 3 && machine.written == [])
  #expect(desktop.finalLevels.map(\.isThroughDesktop) == [true] && machine.daemon.deadline == nil)
}

@Test func aDragStartsFromTheDesktopsLevelEvenBehindItsLock() throws {
  let machine = try Machine()
  let desktop = Desktop(on: machine)
  desktop.level = 100
  machine.lock(true)
  machine.play(longDrag)
  #expect((101...110).contains(desktop.written.first ?? 0) && machine.written == [])
}

private enum Mishap: CaseIterable { case death, refusal, silence, withdrawal, console, otherUser, config }

@Test(arguments: Mishap.allCases) private func sysfsTakesOverWithinTheDrag(after mishap: Mishap) throws {
  let machine = try Machine()
  let desktop = Desktop(on: machine)
  let strike = {
    switch mishap {
    case .death: machine.post(.client(1, .closed))
    case .refusal: desktop.manner = .refusing
    case .silence: desktop.manner = .silent
    case .withdrawal: desktop.say(.offer(AgentCapabilities()))
    case .console: machine.seat(isConsole: true)
    case .otherUser: machine.seat(1001)
    case .config: try machine.reload("backlight.writer = \"sysfs\"")
    }
  }
  var (early, late) = (0, 0)
  machine.play(
    longDrag,
    at: [600: strike, 1080: { early = machine.written.count }, 1160: { late = machine.written.count }])
  let levels = desktop.written + machine.written
  #expect(!desktop.written.isEmpty && late > 0 && (early == 0) == (mishap == .silence))
  #expect(try levels == levels.sorted() && levels.last == alone(longDrag).last)
  #expect(machine.warnings.count == 1 && !desktop.finalLevels.contains { $0.isThroughDesktop })
}

@Test func aSlowDesktopGetsTheNewestLevelAndNoSecondWriter() throws {
  let machine = try Machine()
  let desktop = Desktop(on: machine)
  let busy = { desktop.say(.answer(id: desktop.requests.last?.id ?? 0, .busy)) }
  machine.play(longDrag, rest: 0, at: [500: { desktop.manner = .silent }, 900: busy, 1300: busy])
  desktop.manner = .prompt
  let before = desktop.written.count
  desktop.say(desktop.finish(try #require(desktop.requests.last)))
  machine.wait(100)
  #expect(try desktop.written.count == before + 2 && desktop.level == alone(longDrag).last)
  #expect(machine.written == [] && machine.warnings == [])
}

@Test func anAgentCannotBeBusyForEver() throws {
  let machine = try Machine()
  let desktop = Desktop(on: machine)
  desktop.manner = .silent
  machine.play(drag, rest: 0)
  for _ in 0..<70 {
    desktop.say(.answer(id: 1, .busy))
    machine.wait(100)
  }
  #expect(try machine.level == alone(drag).last)
}

@Test func aSilentAgentStallsOneDragAndIsAskedAgainOnceItSpeaks() throws {
  let machine = try Machine()
  let desktop = Desktop(on: machine)
  desktop.manner = .silent
  machine.play(drag)
  #expect(try machine.level == alone(drag).last)
  machine.play(drag)
  #expect(desktop.requests.count == 1)
  desktop.manner = .prompt
  desktop.say(.answer(id: 1, .refused))
  machine.play(drag)
  #expect(try desktop.written == alone(drag))
}

@Test(arguments: [(1000.0, 1), (11_000, 0)])
func theNextAgentHearsTheLevelThatADeadOneMissed(delay: Double, count: Int) throws {
  let machine = try Machine()
  let first = Desktop(on: machine)
  machine.play(longDrag, rest: delay, at: [600: { machine.post(.client(1, .closed)) }])
  let second = Desktop(on: machine, client: 2)
  #expect(second.finalLevels.map(\.value) == machine.written.suffix(count) && first.finalLevels == [])
}

private enum Outsider: CaseIterable { case root, otherUser, greeter, console, config, monitor, namedLight }

@Test(arguments: Outsider.allCases) private func theServiceWritesDespiteAnOffer(from outsider: Outsider)
  throws
{
  let configs: [Outsider: String] = [
    .config: "backlight.writer = \"sysfs\"", .namedLight: "backlight.device = \"second\"",
  ]
  let machine = try Machine(configs[outsider] ?? "") {
    $0.lights.append(Light(name: "second", kind: .backlight, maximum: 1000))
  }
  let users: [Outsider: UInt32] = [.root: 0, .otherUser: 1001]
  let desktop = Desktop(
    on: machine, AgentCapabilities(outsider == .monitor ? .monitor : .panel),
    user: users[outsider] ?? Machine.user)
  desktop.say(.offer(desktop.offer))
  machine.seat(isGreeter: outsider == .greeter, isConsole: outsider == .console)
  machine.play(drag)
  #expect(try machine.written == alone(drag) && desktop.requests == [])
}

@Test func aReleasedClientHearsNothingNew() throws {
  let machine = try Machine()
  machine.connect(2, "1 level gesture action decision status")
  let desktop = Desktop(on: machine)
  machine.play(drag)
  #expect(Set(machine.heard(by: 2).map(\.name)) == ["hello", "status", "end", "gesture", "level"])
  #expect(machine.heard(by: 2).count { $0.name == "level" } == desktop.written.count + 1)
}

@Test func aDesktopWithNoBacklightWorksForAsLongAsItsAgent() throws {
  let machine = try Machine { $0.lights = [] }
  #expect(!machine.pad.isGrabbed)
  let desktop = Desktop(on: machine, AgentCapabilities(.monitor))
  machine.wait(600)
  machine.play(longDrag, at: [600: { desktop.manner = .refusing }])
  #expect(desktop.level > 500 && desktop.requests.allSatisfy { $0.maximum == 10000 })
  machine.post(.client(1, .closed))
  machine.play(drag)
  #expect(
    machine.written == [] && machine.log.last?.contains("every touch goes to the desktop for now") == true)
}

@Test func aBacklightThatOnlyTheDesktopMayWriteWorks() throws {
  let machine = try Machine { $0.lights[0].fault = "no permission" }
  let desktop = Desktop(on: machine)
  machine.wait(600)
  machine.play(drag)
  #expect(try desktop.written == alone(drag))
}

@Test func brokenAndForeignAnswersDoNothing() throws {
  let machine = try Machine()
  let desktop = Desktop(on: machine)
  machine.connect(2, user: 1001, "1 agent")
  desktop.manner = .silent
  machine.play(drag, rest: 0)
  machine.say("done 1 900", as: 2)
  for line in ["", "done", "done 1", "done 1 -5", "done 2 900", "done 1 99999999999999999999", "press KEY_A"]
  {
    machine.say(line, as: 1)
  }
  #expect(desktop.requests.count == 1 && !machine.effects.contains(.disconnect(1)))
  desktop.manner = .prompt
  machine.say("done 1 4294967295", as: 1)
  #expect(desktop.finalLevels.map(\.value) == [1000] && machine.presses == 0)
}

@Test func anOfferPutsNoTextOfItsOwnInTheLogAndAFloodEndsItsClient() throws {
  let machine = try Machine()
  machine.connect(1, "1 agent")
  machine.say("offer \u{1b}[2Jforged extension-off", as: 1)
  #expect(machine.log.last?.contains("gnome-extensions enable shell@gestured") == true)
  #expect(!machine.log.joined().contains("forged") && !machine.effects.contains(.disconnect(1)))
  for round in 0..<100 { machine.say(round % 2 == 0 ? "offer panel" : "offer", as: 1) }
  #expect(machine.effects.contains(.disconnect(1)))
}

@Test func theAgentsLinesAndEventsReadBackAsTheyWereWritten() {
  let offers = AgentCapabilities.Notice.allCases.map {
    AgentLine.offer(AgentCapabilities(.monitor, notice: $0))
  }
  for line in offers + [.offer(AgentCapabilities()), .answer(id: 7, .busy), .answer(id: 8, .done(level: 0))] {
    #expect(AgentLine(ArraySlice(line.text.utf8)) == line)
  }
  var level = Level(light: "backlight", name: "p", value: 5, maximum: 10, percent: 50, isFinal: true)
  level.isThroughDesktop = true
  let requests = [nil, 3].map {
    Event.request(LevelRequest(id: 1, light: "backlight", value: $0, maximum: 10, expiry: 12.5))
  }
  for event in requests + [.invitation, .level(level)] {
    #expect(JSON(Message(event).json.utf8).flatMap(Event.init) == event)
  }
}

@Test(arguments: [
  "backlight.writer = \"gnome\"", "keyboard_backlight.writer = \"sysfs\"",
  "device.pad.backlight.writer = \"sysfs\"",
])
func theWriterIsOneOfTwoAndHoldsForTheWholeScreen(config: String) {
  #expect(throws: (any Error).self) { try Machine(config) }
}

@Test func aRestTellsTheAgentALevelThatTheDesktopHasNotShown() throws {
  let machine = try Machine("gesture.brightness.after_rest = 300")
  let desktop = Desktop(on: machine)
  desktop.level = 740
  machine.play(.row(landing: [0, 0, 0], until: 600))
  let levels = machine.heard(by: 1).compactMap { if case .level(let level) = $0 { level } else { nil } }
  #expect(levels.map(\.value) == [740, 740] && desktop.written.isEmpty)
  #expect(levels.first?.isFinal == false && levels.first?.isThroughDesktop == false)
}
