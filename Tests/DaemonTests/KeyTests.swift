import CEventCodes
import Config
import Daemon
import Engine
import Gestures
import Linux
import Multitouch
import TestSupport
import Testing

private func binding(_ type: String, _ keys: String) -> String {
  "[gesture.x]\ntype = \"\(type)\"\nfingers = 3\naction = \"keys\"\n\(keys)\n"
}

private let switcher = binding(
  "drag",
  "direction = \"horizontal\"\nhold = \"alt\"\nkeys = \"Tab\"\nreverse_keys = \"alt+shift+Tab\"\nrepeat = 10")
/// Goes 27 mm to the right, and rests from 340 ms on.
private let sideways = (0..<3).map { index in
  Finger(0...800) { Vector(x: 30 + 17 * Double(index) + min($0, 340) * 0.08, y: 40) }
}
private let (alt, tab, shift, control, middle) = (56, 15, 42, 29, 0x112)

extension Machine {
  /// The virtual keyboard's events: a code for a press, minus it for a release, and 1000 for each notch up.
  fileprivate var strokes: [Int] {
    var events: [InputEvent] = []
    for case .perform(.pressKeys(let press)) in effects { press.write(to: &events) }
    return events.filter { !$0.isReport }.map {
      $0.type == EV_REL ? 1000 * Int($0.value) : Int($0.code) * ($0.value == 1 ? 1 : -1)
    }
  }
}

@Test func aHoldLastsFromTheFirstPressToTheLift() throws {
  let machine = try Machine(switcher)
  machine.play(.row(landing: [0, 0, 0], until: 100, velocity: .heading(90)))
  #expect(machine.strokes == [])
  let thereAndBack = (0..<3).map { index in
    Finger(0...580) { Vector(x: 60 + 17 * Double(index) - abs($0 - 340) * 0.08, y: 40) }
  }
  machine.play(thereAndBack)
  #expect(machine.strokes == [alt, tab, -tab, tab, -tab, shift, tab, -tab, -shift, -alt])
}

@Test(arguments: ["sleep", "lock", "switch", "unplug", "stop", "pause", "reload"])
func aFaultReleasesAHoldAtOnceUnderStillFingers(fault: String) throws {
  let machine = try Machine(switcher)
  let strike = {
    #expect(machine.strokes == [alt, tab, -tab, tab, -tab])
    switch fault {
    case "sleep": machine.post(.sleep(true))
    case "lock": machine.lock(true)
    case "switch": machine.post(.seat(.sessionChanged(Seat.Session(id: "2", user: 1001, isGreeter: false))))
    case "unplug": machine.post(.device(machine.pad.record.syspath, .vanished))
    case "stop": machine.post(.terminate)
    case "pause": machine.post(.pause(true))
    default: try machine.reload("")
    }
    #expect(machine.strokes.last == -alt)
  }
  machine.play(sideways, at: [500: strike])
  #expect(machine.strokes.reduce(0, +) == 0)
}

@Test func aClickOutlastsLibinputsDebounceInsideItsModifier() throws {
  let machine = try Machine(binding("tap", "keys = \"ctrl+middle-click\""))
  machine.connect(1, "1 action")
  machine.play(tap, rest: 25)
  #expect(machine.strokes == [control, middle])
  machine.wait(30)
  #expect(machine.strokes == [control, middle, -middle, -control])
  machine.wait(500)
  #expect(machine.daemon.deadline == nil)
  #expect(
    machine.heard(by: 1).dropFirst() == [.action(name: "x", action: "keys", keys: "KEY_LEFTCTRL+BTN_MIDDLE")])
  machine.play(tap, rest: 0)
  machine.lock(true)
  #expect(machine.strokes.suffix(4) == [control, middle, -middle, -control])
}

@Test func aPinchTurnsTheWheelUnderControl() throws {
  let machine = try Machine(
    binding("pinch", "keys = \"ctrl+wheel-up\"\nreverse_keys = \"ctrl+wheel-down\"\nrepeat = 5"))
  machine.play(.ring(3, growth: 30))
  #expect(machine.strokes.prefix(3) == [control, 1000, -control])
  machine.play(.ring(3, growth: -30))
  #expect(machine.strokes.suffix(3) == [control, -1000, -control])
}

@Test(arguments: 0..<20) func noKeyIsLeftDownOrPressedTwice(seed: Int) throws {
  var random = Seeded(seed)
  let clicks =
    "[gesture.y]\ntype = \"drag\"\nfingers = 3\naction = \"keys\"\nhold = \"alt+ctrl\"\nrepeat = 1\n"
  let machine = try Machine(
    switcher + clicks
      + "keys = \"shift+click\"\nsimultaneous_with = \"x\"\n[gesture.brightness]\nenabled = false")
  machine.play(drag)
  for _ in 0..<5 {
    machine.play(.random(&random), rest: 600, at: [random.number(0...600): { machine.lock(true) }])
    machine.lock(false)
  }
  var down = Set<Int>()
  for stroke in machine.strokes {
    #expect(stroke > 0 ? down.insert(stroke).inserted : down.remove(-stroke) != nil)
  }
  #expect(down.isEmpty && machine.strokes.contains(0x110))
}
