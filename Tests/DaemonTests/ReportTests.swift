import Config
import Daemon
import Formats
import Gestures
import Linux
import Multitouch
import TestSupport
import Testing
import Wire

private let slanted = [Finger].row(landing: [0, 0, 0], until: 2000, velocity: .heading(60, speed: 25))

extension Machine {
  fileprivate func file(_ name: String, as user: UInt32 = Machine.user) -> String {
    var whole = ""
    for number in 0... {
      let client = 1000 + effects.count
      connect(client, user: user, "1 page:\(number):\(name)")
      post(.client(client, .closed))
      let answer = heard(by: client)
      #expect(answer.allSatisfy { Message($0).json.utf8.count < Connection.queueLimit })
      guard case .page(let text) = answer.dropLast().last else { break }
      whole += text
    }
    return whole
  }

  fileprivate func touches(as user: UInt32 = Machine.user) -> [String] {
    file(ReportPage.index, as: user).split(separator: "\n").map(String.init).filter { $0.hasPrefix("touch-") }
  }

  fileprivate func seat(_ id: String, _ user: UInt32, isGreeter: Bool = false) {
    post(.seat(.sessionChanged(Seat.Session(id: id, user: user, isGreeter: isGreeter))))
  }
}

@Test func aMissedDragReplaysFromTheServicesPagesWithTheSameReason() throws {
  let machine = try Machine()
  machine.connect(1, "1 gesture decision touch")
  machine.play(slanted)
  let recording = try Recording(LineReader(bytes: Array(machine.file("touch-1.evemu").utf8)))
  var events: [InputEvent] = []
  try recording.play { events.append($0) }
  let replayed = Outcome(events, on: try #require(recording.description))["touch"].map(\.sentence)
  #expect(replayed == ["brightness: not recognized: 3 fingers, but 60 degrees from vertical"])
  #expect(events.count > 2048 && machine.heard(by: 1).dropFirst().map(\.sentence) == replayed)
}

@Test func aClientThatAsksForNoDigestHearsNone() throws {
  let machine = try Machine()
  machine.connect(1, "1 gesture decision")
  machine.play(slanted)
  #expect(machine.heard(by: 1).map(\.name) == ["hello", "miss"])
}

@Test func touchesAreOnlyForTheSeatsUserAndGoWithTheSeat() throws {
  let machine = try Machine()
  machine.play(drag)
  #expect(machine.touches() == ["touch-1.evemu"])
  for user: UInt32 in [0, 1001] {
    #expect(machine.touches(as: user) == [] && machine.file("touch-1.evemu", as: user) == "")
  }
  machine.seat("2", 1001)
  #expect(machine.touches(as: 1001) == [] && machine.file("touch-1.evemu", as: 1001) == "")
  machine.seat("1", Machine.user)
  #expect(machine.touches() == [])
}

@Test func nothingIsKeptFromALockScreenOrAGreeter() throws {
  let machine = try Machine()
  machine.lock(true)
  machine.play(drag)
  // A finger draws at the left while the screen is locked, and stays down as two more join it afterwards.
  let fingers =
    [Finger(0...900) { Vector(x: min(10 + $0 / 10, 40), y: 40) }]
    + .row(landing: [600, 600], until: 900, x: 60)
  machine.play(fingers, at: [400: { machine.lock(false) }])
  #expect(machine.touches() == ["touch-1.evemu"])
  let places = machine.file("touch-1.evemu").split(separator: "\n").filter { $0.contains(" 0003 0035 ") }
  #expect(places.compactMap { Int($0.split(separator: " ")[4]) }.min() == 800)
  machine.seat("c1", Machine.user, isGreeter: true)
  machine.play(drag)
  #expect(machine.touches() == [] && machine.touches(as: 0) == [])
}

@Test(arguments: [("", 1), ("input.remember = \"all\"", 2), ("input.remember = \"none\"", 0)])
func rememberChoosesTheDevices(config: String, count: Int) throws {
  let machine = try Machine(config)
  machine.play(drag)
  machine.play(drag, on: machine.plug(.screen))
  #expect(machine.touches().count == count)
  try machine.reload("input.remember = \"none\"")
  #expect(machine.touches() == [])
}

@Test func theServiceGivesItsSettingsAndTheEndOfItsLog() throws {
  let machine = try Machine("[input]")
  for number in 0..<300 {
    machine.post(.configRejected([String(repeating: "\"", count: 400) + " \(number)"]))
  }
  let log = machine.file("log.txt").split(separator: "\n")
  #expect(
    log.count == 200 && log[199].contains(" 299 ") && machine.file("gestured.toml").hasSuffix("[input]\n"))
  #expect(machine.file("log.txt", as: 1001) == "")
}
