import Config
import Daemon
import Gestures
import Linux
import TestSupport
import Testing
import Wire

/// A tap presses a key, and a four-finger tap runs a command. The drag still dims.
private let bindings = """
  gesture.key = { type = "tap", fingers = 3, action = "keys", keys = "KEY_A" }
  gesture.run = { type = "tap", fingers = 4, action = "command" }

  """
private let agent = 1

extension Machine {
  /// A machine whose desktop tells logind nothing.
  fileprivate static func silent(_ config: String = "") throws -> Machine {
    let machine = try Machine(bindings + config)
    machine.post(.seat(.sessionChanged(.silent(id: "1", user: user))))
    return machine
  }

  /// Connects an agent that answers each question with `state`, or not at all while that is nil.
  fileprivate func startAgent(state: @escaping () -> LockState?) {
    respond = { event, _ in
      switch (event, state()) {
      case (.invitation, let state?): [.lock(state, question: nil)]
      case (.lockQuestion(let id), let state?): [.lock(state, question: id)]
      default: []
      }
    }
    connect(agent, "1 agent command:run")
  }

  fileprivate func send(_ line: AgentLine, from client: ClientID = agent) {
    post(.client(client, .line(ArraySlice(line.text.utf8.dropLast()))))
  }

  fileprivate var commands: Int { heard(by: agent).count { $0.name == "command" } }

  fileprivate var questions: [Int] {
    heard(by: agent).compactMap { if case .lockQuestion(let id) = $0 { id } else { nil } }
  }

  fileprivate var rememberedTouches: Int {
    connect(99, "1 page:0:index")
    post(.client(99, .closed))
    guard case .page(let index) = heard(by: 99).last(where: { $0.name == "page" }) else { return -1 }
    return index.split(separator: "\n").count { $0.hasPrefix("touch") }
  }

  /// Plays both taps, and gives the number of key presses and of commands that came of them.
  fileprivate func tapBoth() -> [Int] {
    let before = (presses, commands)
    play(tap)
    play(.row(landing: [0, 0, 0, 0], until: 70))
    return [presses - before.0, commands - before.1]
  }
}

@Test func withNoAgentAnUnknownDesktopOnlyDims() throws {
  let machine = try Machine.silent()
  machine.connect(agent, "1 command:run")
  #expect(machine.tapBoth() == [0, 0])
  machine.play(drag)
  #expect(machine.level != 500 && machine.rememberedTouches == 0)
  #expect(machine.log.contains { $0.hasPrefix("the screen may be locked, as no agent runs") })
}

@Test func theHintSufficesWhereTheDesktopSetsIt() throws {
  let machine = try Machine(bindings)
  machine.play(tap)
  #expect(machine.presses == 1)
  machine.startAgent { .unknown }
  #expect(machine.tapBoth() == [1, 1] && machine.questions == [])
  machine.send(.lock(.locked, question: nil))
  machine.respond = { _, _ in [] }
  #expect(machine.tapBoth() == [0, 0])
}

@Test(arguments: ["never", "session", "always"]) func anEmptySeatCountsAsLocked(assumption: String) throws {
  let machine = try Machine(bindings + "input.assume_unlocked = \"\(assumption)\"")
  machine.post(.seat(.sessionChanged(nil)))
  machine.play(tap)
  #expect(machine.presses == (assumption == "always" ? 1 : 0))
}

@Test func theVolumeKeysAreHeldBackToo() throws {
  let machine = try Machine("gesture.brightness.action = \"volume\"")
  machine.lock(true)
  machine.play(drag)
  #expect(machine.presses == 0)
  machine.lock(false)
  machine.play(drag)
  #expect(machine.presses > 0)
}

@Test func aLockThatNobodyAnnouncedIsFoundAtTheNextTouch() throws {
  let machine = try Machine.silent()
  var state = LockState.unlocked
  machine.startAgent { state }
  #expect(machine.tapBoth() == [1, 1] && machine.rememberedTouches == 2)
  machine.wait(5000)
  state = .locked
  #expect(machine.tapBoth() == [0, 0] && machine.rememberedTouches <= 2)
  state = .unlocked
  machine.send(.lock(.unlocked, question: nil))
  #expect(machine.tapBoth() == [1, 1] && machine.daemon.deadline == nil)
}

@Test(arguments: [LockState.unlocked, .locked, .unknown, nil])
func actionsWaitForASlowAgent(answer: LockState?) throws {
  let machine = try Machine.silent()
  machine.startAgent { .unlocked }
  machine.wait(1000)
  machine.respond = { _, _ in [] }
  #expect(machine.tapBoth() == [0, 0] && machine.questions.count == 2)
  // The open question is too old for the second tap, so there is another.
  for _ in 0..<2 { if let answer { machine.send(.lock(answer, question: machine.questions.last)) } }
  machine.wait(3000)
  let expected = answer == .unlocked ? [1, 1, 2] : [0, 0, 0]
  #expect([machine.presses, machine.commands, machine.rememberedTouches] == expected)
  // What was held back is gone for good.
  machine.send(.lock(.unlocked, question: machine.questions.last))
  machine.wait(3000)
  #expect([machine.presses, machine.commands] == Array(expected.prefix(2)))
}

@Test func aLockInTheMiddleOfATouchStopsItsKeys() throws {
  let machine = try Machine(#"gesture.brightness = { action = "keys", keys = "KEY_A", repeat = 2 }"#)
  machine.post(.seat(.sessionChanged(.silent(id: "1", user: Machine.user))))
  var (state, pressesSoonAfter) = (LockState.unlocked, 0)
  machine.startAgent { state }
  machine.play(
    .row(landing: [0, 0, 0], until: 1200, velocity: .heading(0, speed: 25)),
    at: [500: { state = .locked }, 760: { pressesSoonAfter = machine.presses }])
  #expect(pressesSoonAfter > 2 && machine.presses == pressesSoonAfter)
}

@Test func anAssumptionNeverOverridesAKnownLock() throws {
  let machine = try Machine.silent("input.assume_unlocked = \"session\"")
  var state = LockState.unknown
  machine.startAgent { state }
  #expect(machine.tapBoth() == [1, 1])
  state = .locked
  #expect(machine.tapBoth() == [0, 0])
}

@Test func anAgentCannotUnlockWhatLogindLocksOrAnotherUsersSeat() throws {
  let machine = try Machine.silent()
  machine.startAgent { .unlocked }
  machine.lock(true)
  #expect(machine.tapBoth() == [0, 0])
  machine.lock(false)
  for session in [
    .silent(id: "2", user: 1001), Seat.Session(id: "3", user: Machine.user, isGreeter: true), nil,
  ] {
    machine.post(.seat(.sessionChanged(session)))
    machine.send(.lock(.unlocked, question: nil))
    #expect(machine.tapBoth() == [0, 0])
  }
}

@Test func theAgentIsAskedWhenItsUserComesBackFromTheGreeter() throws {
  let machine = try Machine.silent()
  machine.startAgent { .unlocked }
  machine.post(.seat(.sessionChanged(Seat.Session(id: "2", user: 100, isGreeter: true))))
  machine.post(.seat(.sessionChanged(.silent(id: "1", user: Machine.user))))
  #expect(machine.tapBoth() == [1, 1])
}

@Test func anUnlockThatLogindDoesNotAnnounceIsFoundAtATouch() throws {
  let machine = try Machine(bindings)
  machine.lock(true)
  machine.isLocked = false
  machine.play(pointing)
  machine.play(tap)
  #expect(machine.presses == 1)
}

@Test func aCommandGoesToTheActiveAgentAlone() throws {
  let machine = try Machine(bindings)
  let (older, listener, newer, root) = (1, 2, 3, 4)
  machine.connect(older, "1 agent command:run")
  machine.connect(listener, "1 command:run")
  machine.connect(newer, "1 agent command:run")
  machine.connect(root, user: 0, "1 agent command:run")
  var counts: [[Int]] = []
  for leaving in [newer, older, listener, root] {
    _ = machine.tapBoth()
    counts.append((1...4).map { machine.heard(by: $0).count { $0.name == "command" } })
    machine.post(.client(leaving, .closed))
  }
  #expect(counts == [[0, 0, 1, 0], [1, 0, 1, 0], [1, 1, 1, 0], [1, 1, 1, 0]])
}

@Test func anAssumptionDoesNotStandInForASlowAgent() throws {
  let machine = try Machine.silent("input.assume_unlocked = \"session\"")
  machine.startAgent { .unlocked }
  machine.wait(1000)
  machine.respond = { _, _ in [] }
  _ = machine.tapBoth()
  machine.wait(3000)
  #expect(machine.presses == 0 && machine.commands == 0)
}
