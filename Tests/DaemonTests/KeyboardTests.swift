import Config
import Daemon
import Engine
import Linux
import TestSupport
import Testing
import Wire

private func tapping(_ keys: String) -> String {
  "gesture.x = { type = 'tap', fingers = 3, action = 'keys', keys = '\(keys)' }\n"
}

private let french = "layout a=16 q=30 z=17 1=shift+2 ?=shift+50 _=9"

extension Machine {
  /// The chords that a tap presses.
  fileprivate func chordsOfTap(on target: Pad? = nil) -> [String] {
    let before = effects.count
    play(tap, on: target)
    return effects[before...].compactMap {
      if case .perform(.pressKeys(let press)) = $0 { press.chord.text } else { nil }
    }
  }

  /// Each set of keys that the virtual keyboard has had.
  fileprivate var keyboards: [Set<String>] {
    effects.reduce(into: []) { sets, effect in
      guard case .provideKeyboard(let keys) = effect, Set(keys.map(\.name)) != sets.last else { return }
      sets.append(Set(keys.map(\.name)))
    }
  }

  /// Has an agent say a line, and connects the agent first if it is new.
  fileprivate func say(_ line: String, as client: ClientID = 1, user: UInt32 = Machine.user) {
    if heard(by: client).isEmpty { connect(client, user: user, "1 agent") }
    post(.client(client, .line(ArraySlice(line.utf8))))
  }
}

@Test(arguments: [
  ("ctrl+a", "KEY_LEFTCTRL+KEY_A", "KEY_LEFTCTRL+KEY_Q"),
  ("ctrl+KEY_A", "KEY_LEFTCTRL+KEY_A", "KEY_LEFTCTRL+KEY_A"),
  ("super+1", "KEY_LEFTMETA+KEY_1", "KEY_LEFTMETA+KEY_LEFTSHIFT+KEY_1"),
  ("underscore", "KEY_LEFTSHIFT+KEY_MINUS", "KEY_8"),
  ("shift+question", "KEY_LEFTSHIFT+KEY_SLASH", "KEY_LEFTSHIFT+KEY_M"),
  ("alt+Print+a", "KEY_LEFTALT+KEY_SYSRQ+KEY_A", "KEY_LEFTALT+KEY_SYSRQ+KEY_A"),
])
func aCharacterFollowsTheAgentsLayout(keys: String, inUS: String, inFrench: String) throws {
  let machine = try Machine(tapping(keys))
  #expect(machine.chordsOfTap() == [inUS])
  machine.say(french)
  #expect(machine.chordsOfTap() == [inFrench])
  machine.post(.client(1, .closed))
  #expect(machine.chordsOfTap() == [inUS] && machine.keyboards.count == 1)
}

@Test func theLayoutIsAskedForOnlyWhereAChordHasACharacter() throws {
  for (keys, isNeeded) in [("ctrl+a", true), ("ctrl+KEY_A", false)] {
    let machine = try Machine(tapping(keys))
    machine.say("offer")
    #expect(machine.heard(by: 1).contains(.needs(RequiredControls(layout: true))) == isNeeded)
  }
}

@Test func aCharacterIsInactiveWhileTheLayoutIsUnknownAndTheSystemsIsNotUS() throws {
  let machine = try Machine(tapping("ctrl+a"))
  machine.post(.systemLayoutRead(isUS: false))
  #expect(machine.chordsOfTap() == [] && machine.pad.desktop.traces.count == 3)
  #expect(machine.log.contains("x is inactive: the keyboard layout is not known, and the system's is not US"))
  machine.say(french)
  #expect(machine.chordsOfTap() == ["KEY_LEFTCTRL+KEY_Q"])
  machine.say("layout unknown")
  #expect(machine.chordsOfTap() == [])
  try machine.reload(tapping("ctrl+KEY_A"))
  #expect(machine.chordsOfTap() == ["KEY_LEFTCTRL+KEY_A"])
}

/// SysRq, power, F1, Enter, Delete, Alt, and numbers that would wrap round to the code of `KEY_A`.
@Test(arguments: ["99", "116", "59", "28", "111", "56", "shift+99", "65566", "-65506", "", "alt+30"])
func anAgentCannotTurnACharacterIntoAnotherKindOfKey(code: String) throws {
  let machine = try Machine(tapping("ctrl+alt+a"))
  machine.say("layout z=44 a=\(code)")
  #expect(machine.chordsOfTap() == [])
  #expect(machine.log.contains { $0.hasPrefix("x is inactive: no key is known to type \"a\"") })
}

@Test func onlyTheLayoutOfTheUserAtTheSeatCounts() throws {
  let machine = try Machine(tapping("a"))
  machine.say(french, as: 1, user: 0)
  #expect(machine.chordsOfTap() == ["KEY_A"])
  machine.say(french, as: 2)
  machine.post(.seat(.sessionChanged(Seat.Session(id: "2", user: 1001, isGreeter: false))))
  #expect(machine.daemon.conditions.keyboardLayout == .us)
}

@Test func lettersGetTheNumberRowOnlyOnceALayoutHasOneThere() throws {
  let machine = try Machine(tapping("ctrl+a"))
  for line in [french, "layout a=7", french, "layout a=8"] { machine.say(line) }
  #expect(machine.keyboards.map { $0.contains("KEY_6") } == [false, true])
  #expect(machine.chordsOfTap() == ["KEY_LEFTCTRL+KEY_7"])
}

@Test func theVirtualMouseComesAndGoesWithTheTouchpad() throws {
  let machine = try Machine(tapping("ctrl+wheel-up"))
  let screen = machine.plug(.screen)
  #expect(machine.chordsOfTap(on: screen) == ["KEY_LEFTCTRL+WHEEL_UP"])
  machine.post(.device(machine.pads.removeFirst().record.syspath, .vanished))
  #expect(machine.chordsOfTap(on: screen) == [])
  #expect(machine.log.contains { $0.hasPrefix("x is inactive: with no touchpad") })
  #expect(machine.chordsOfTap(on: machine.plug()) == ["KEY_LEFTCTRL+WHEEL_UP"])
  #expect(machine.keyboards.map { $0.contains("WHEEL_UP") } == [true, false, true])
}

@Test func aTouchscreensOwnGestureGetsTheMouseAndAWarning() throws {
  let config = tapping("wheel-up") + "device.screen = { kind = 'touchscreen', gesture.x.enabled = true }\n"
  let machine = try Machine(config) { $0.pads = [$0.makePad(.screen)] }
  #expect(machine.chordsOfTap() == ["WHEEL_UP"])
  func warnings(_ text: String) throws -> Int {
    try Config(toml: text).warnings.count { $0.message.contains("tablet mode") }
  }
  #expect(try warnings(config) == 1 && warnings(tapping("wheel-up")) == 0)
  #expect(try warnings(config.replacing("touchscreen", with: "touchpad")) == 0)
  #expect(try warnings(config.replacing("true", with: "false")) == 0)
}

@Test(arguments: [
  ("default/keyboard", "XKBMODEL=\"pc105\"\nXKBLAYOUT=\"us\"\nXKBVARIANT=\"\"\n# XKBLAYOUT=fr\n", true),
  ("default/keyboard", "XKBLAYOUT=\"fr\"\n", false), ("default/keyboard", "XKBLAYOUT=us,ru\n", false),
  ("default/keyboard", "XKBLAYOUT=us\nXKBVARIANT='dvorak'\n", false),
  ("vconsole.conf", "KEYMAP=de-latin1\n", false), ("vconsole.conf", "FONT=eurlatgr\nKEYMAP=us\n", true),
  ("X11/xorg.conf.d/00-keyboard.conf", "  Option \"XkbLayout\" \"de\"\n", false), ("other", "", true),
])
func theSystemsLayoutIsReadFromEachDistributionsFile(file: String, text: String, isUS: Bool) throws {
  let folder = try Folder()
  try folder.write("etc/" + file, text.utf8)
  #expect(SystemLayout.isUS(root: folder.path) == isUS)
}

@Test func aTextConsoleHasTheSystemsLayout() throws {
  let machine = try Machine(tapping("a"))
  machine.say(french)
  machine.post(
    .seat(.sessionChanged(Seat.Session(id: "2", user: Machine.user, isGreeter: false, isConsole: true))))
  #expect(machine.daemon.conditions.keyboardLayout == .us)
}
