import Daemon
import Gestures
import Linux
import TestSupport
import Testing
import Wire

extension Machine {
  private var socketEffects: some BidirectionalCollection<SocketEffect> {
    effects.lazy.compactMap { if case .socket(let effect) = $0 { effect } else { nil } }
  }

  fileprivate func isRead(_ client: ClientID) -> Bool {
    socketEffects.last { [.setReading(true, of: client), .setReading(false, of: client)].contains($0) }
      != .setReading(false, of: client)
  }

  fileprivate var isAccepting: Bool {
    socketEffects.last { [.setAccepting(true), .setAccepting(false)].contains($0) } != .setAccepting(false)
  }

  fileprivate var restrictions: [UInt32?] {
    socketEffects.flatMap { if case .restrict(let user) = $0 { [user] } else { [UInt32?]() } }
  }

  /// Does something as often as the service allows, and counts the times in the ten seconds after the first.
  fileprivate func flood(while isAllowed: () -> Bool, _ action: () -> Void) -> Int {
    let counts = (0..<110).map { _ in
      var count = 0
      while count < 5000, isAllowed() {
        action()
        count += 1
      }
      wait(100)
      return count
    }
    return counts.dropFirst(10).reduce(0, +)
  }
}

@Test func aClientIsReadOnlyWhileItsUserHasTheSeat() throws {
  let machine = try Machine()
  machine.connect(1, "1 agent")
  machine.post(.client(2, .connected(user: 1001)))
  #expect(machine.isRead(1) && !machine.isRead(2))
  machine.post(.seat(.sessionChanged(Seat.Session(id: "2", user: 1001, isGreeter: false))))
  #expect(!machine.isRead(1) && machine.isRead(2))
}

@Test(arguments: ["nonsense", "done 1 1", "busy 1", "lock unlocked 7", nil])
func aFloodOfLinesIsSlowedDown(line: String?) throws {
  let machine = try Machine()
  machine.connect(1, "1 agent")
  let event = line.map { ClientEvent.line(ArraySlice($0.utf8)) } ?? .partialLine
  // A search of the effects after every line would be slow.
  var (seen, isRead) = (0, true)
  let isAllowed = {
    if seen != machine.effects.count { (seen, isRead) = (machine.effects.count, machine.isRead(1)) }
    return isRead
  }
  #expect((150...1050).contains(machine.flood(while: isAllowed) { machine.post(.client(1, event)) }))
  machine.wait(1000)
  #expect(machine.isRead(1) && machine.daemon.deadline == nil)
}

@Test func theSeatsUserReconnectsFiveTimesInASecond() throws {
  let machine = try Machine()
  let isAllowed = { machine.isAccepting }
  let count = machine.flood(while: isAllowed) {
    machine.post(.client(1, .connected(user: Machine.user)))
    machine.post(.client(1, .closed))
  }
  #expect((45...55).contains(count))
}

@Test func otherUsersWhoKeepReconnectingAreShutOutForAWhile() throws {
  let machine = try Machine()
  for user in UInt32(2000)..<2200 {
    machine.post(.client(1, .connected(user: user)))
    machine.post(.client(1, .closed))
  }
  #expect(machine.restrictions == [Machine.user] && machine.isAccepting)
  machine.post(.seat(.sessionChanged(Seat.Session(id: "2", user: 1001, isGreeter: false))))
  machine.wait(30_000)
  #expect(machine.restrictions == [Machine.user, 1001, nil] && machine.daemon.deadline == nil)
}

@Test func anAgentsAnswersCostItsUserNothing() throws {
  let machine = try Machine()
  machine.respond = { event, _ in
    guard case .request(let request) = event else {
      return event == .invitation ? [.offer(AgentCapabilities(.panel))] : []
    }
    return [.answer(id: request.id, .done(level: request.value ?? 500))]
  }
  machine.connect(1, "1 agent")
  // Another client of the same user overdraws the budget by more than the drag lasts.
  machine.connect(2, "1 agent")
  for _ in 0..<3500 { machine.post(.client(2, .partialLine)) }
  #expect(!machine.isRead(2))
  machine.post(.client(2, .closed))
  machine.play(drag)
  #expect(machine.heard(by: 1).count { $0.name == "set" } > 5)
  #expect(!machine.effects.contains(.socket(.setReading(false, of: 1))))
}

@Test func aCheckThatCouldNotStartIsTriedAgain() throws {
  let machine = try Machine { $0.lacksThreads = true }
  machine.connect(1, "1 agent")
  for line in try PersonalLine.sending("gesture.brightness.travel = 90") {
    machine.post(.client(1, .line(ArraySlice(AgentLine.personal(line).text.utf8.dropLast()))))
  }
  #expect(machine.warnings.count == 1 && machine.heard(by: 1).last?.name != "verdict")
  machine.lacksThreads = false
  machine.wait(11_000)
  #expect(machine.heard(by: 1).last == .verdict(PersonalFileResult(id: 1)))
}
