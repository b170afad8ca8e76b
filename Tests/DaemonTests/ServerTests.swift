import Daemon
import Linux
import TestSupport
import Testing
import Wire

@Test func onlyRootAndTheSeatsUserAreServed() throws {
  let machine = try Machine()
  for (client, user) in [0, Machine.user, 1001].enumerated() {
    machine.connect(client, user: user, "1 level")
  }
  machine.play(drag)
  #expect(
    machine.heard(by: 0).count > 5 && machine.heard(by: 1) == machine.heard(by: 0)
      && machine.heard(by: 2) == [])
  let before = machine.heard(by: 1)
  machine.post(.seat(.sessionChanged(Seat.Session(id: "2", user: 1001, isGreeter: false))))
  machine.play(drag)
  #expect(machine.heard(by: 1) == before && machine.heard(by: 2).first == .hello(version: 1))
}

@Test func aGreetingHoldsThePresentState() throws {
  let machine = try Machine()
  machine.connect(1, "1 status future-topic")
  machine.connect(2, "1 describe")
  #expect(machine.heard(by: 1).map(\.name) == ["hello", "status", "status", "end"])
  #expect(
    machine.heard(by: 2).contains(.tree("    brightness: brightness on panel across its range in 60 mm")))
}

@Test func aClientThatSaysMoreOrSomethingElseIsDropped() throws {
  let machine = try Machine()
  machine.connect(1, "2 level")
  machine.connect(2, "1 level")
  machine.post(.client(2, .line(ArraySlice("1 level".utf8))))
  #expect(machine.effects.contains(.disconnect(1)) && machine.effects.contains(.disconnect(2)))
}

@Test func nobodyCrowdsOutTheSeatsUser() throws {
  let machine = try Machine()
  for client in 0..<45 { machine.connect(client, user: 2000 + UInt32(client / 9), "1 level") }
  let dropped = { machine.effects.count { if case .disconnect = $0 { true } else { false } } }
  #expect(dropped() == 45 - 32)
  machine.connect(100, "1 level")
  #expect(dropped() == 45 - 31 && machine.heard(by: 100) == [.hello(version: 1)])
}

@Test func onlyAServedAgentEnablesACommand() throws {
  let machine = try Machine("gesture.brightness.action = \"command\"")
  machine.connect(1, user: 1001, "1 command:brightness")
  machine.wait(600)
  #expect(!machine.pad.isGrabbed)
  machine.connect(2, "1 command:brightness")
  machine.wait(600)
  machine.play(drag)
  #expect(machine.heard(by: 2).map(\.name) == ["hello", "command"])
}
