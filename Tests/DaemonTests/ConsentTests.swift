import CEventCodes
import Config
import Daemon
import Gestures
import Linux
import Multitouch
import TestSupport
import Testing
import Wire

private let typing = "gesture.x = { type = 'tap', fingers = 3, action = 'keys', keys = 'ctrl+KEY_T' }"

extension Machine {
  fileprivate func allow(_ users: UInt32...) { post(.seat(.allowedUsersRead(Set(users)))) }

  fileprivate var keyboard: Set<Int32> {
    var keys: Set<Key> = []
    for case .provideKeyboard(let provided) in effects { keys = provided }
    return Set(keys.map(\.code))
  }

  /// The keys that are down after each event of the virtual keyboard.
  fileprivate var keyStates: [Set<Int32>] {
    var events: [InputEvent] = []
    for case .perform(.pressKeys(let press)) in effects { press.write(to: &events) }
    var down: Set<Int32> = []
    return events.filter { $0.type == EV_KEY }.map {
      if $0.value == 1 { down.insert($0.code) } else { down.remove($0.code) }
      return down
    }
  }

  /// The named actions that the agent was asked for.
  fileprivate var requested: [String] {
    heard(by: 1).compactMap { if case .action(_, let action, "") = $0 { action } else { nil } }
  }

  fileprivate func pressesForATap() -> Int {
    let before = presses
    play(tap)
    return presses - before
  }
}

@Test func aPersonalGesturePressesKeysOnlyWhileItsUserIsAllowed() throws {
  let machine = try Machine.withAgent(typing + "\ngesture.brightness.invert = true")
  machine.allow(1001)
  #expect(machine.pressesForATap() == 0 && machine.keyboard == [])
  #expect(machine.daemon.settings.defaults.bindings[0].isInverted)
  #expect(machine.log.contains { $0.hasPrefix("x is inactive") && $0.hasSuffix("gestured allow-keys") })
  machine.allow(Machine.user)
  #expect(machine.pressesForATap() == 1 && machine.keyboard == [KEY_LEFTCTRL, KEY_T])
  machine.lock(true)
  #expect(machine.pressesForATap() == 0)
  machine.lock(false)
  machine.allow()
  #expect(machine.pressesForATap() == 0 && machine.keyboard == [])
}

@Test(arguments: [("always", false, 1), ("never", true, 0)])
func theSystemsFileDecidesForEveryone(policy: String, isListed: Bool, presses: Int) throws {
  let machine = try Machine.withAgent(typing, over: "input.personal_keys = '\(policy)'")
  if isListed { machine.allow(Machine.user) }
  #expect(machine.pressesForATap() == presses)
}

@Test func aPersonalGesturePressesNothingOnAConsole() throws {
  let machine = try Machine.withAgent(
    typing, over: "input = { personal_keys = 'always', assume_unlocked = 'always' }")
  machine.post(
    .seat(.sessionChanged(Seat.Session(id: "2", user: Machine.user, isGreeter: false, isConsole: true))))
  #expect(machine.pressesForATap() == 0)
}

@Test(arguments: ["fingers = 3", "keys = 'KEY_B'", "only_in = []", "only_on = 'any'"])
func aChangeToTheSystemsKeysGestureNeedsConsent(change: String) throws {
  let system =
    "gesture.x = { type = 'tap', fingers = 4, action = 'keys', keys = 'KEY_A', only_in = 'a', only_on = 'touchpad' }"
  let machine = try Machine.withAgent("gesture.x.\(change)", over: system)
  let binding = machine.daemon.settings.defaults.bindings[1]
  #expect(machine.daemon.conditions.unavailableReason(for: binding)?.contains("consent") == true)
}

@Test(arguments: [true, false]) func noTwoGesturesAddUpToAForbiddenChord(isHoldPersonal: Bool) throws {
  let hold = "gesture.h = { type = 'drag', fingers = 4, action = 'keys', hold = 'ctrl+alt', keys = 'KEY_A' }"
  let delete = "gesture.d = { type = 'tap', fingers = 3, action = 'keys', keys = 'Delete' }"
  let machine = try Machine.withAgent(isHoldPersonal ? hold : delete, over: isHoldPersonal ? delete : hold)
  machine.allow(Machine.user)
  let second = machine.plug()
  let holding = (0..<4).map { index in
    Finger(0...2000) { Vector(x: 25 + 17 * Double(index), y: 50 - min($0, 200) * 0.08) }
  }
  machine.play(holding, at: [400: { machine.play(tap, on: second, rest: 300) }])
  #expect(machine.keyStates.contains([KEY_LEFTCTRL, KEY_LEFTALT]))
  #expect(!machine.keyStates.contains { $0.contains(KEY_DELETE) })
  machine.play(tap, on: second)
  #expect(machine.keyStates.suffix(2) == [[KEY_DELETE], []])
}

@Test func aNamedActionGoesToTheAgentThatOffersItAndObeysTheLock() throws {
  let machine = try Machine.withAgent("gesture.x = { type = 'tap', fingers = 3, action = 'overview' }")
  machine.play(tap)
  machine.say(.actions(OfferedActions(performed: ["play-pause"])))
  #expect(machine.log.last?.hasSuffix("nor a usual shortcut for overview") == true)
  machine.say(.actions(OfferedActions(performed: ["overview"])))
  machine.lock(true)
  machine.play(tap)
  #expect(machine.requested == [])
  machine.lock(false)
  machine.play(tap)
  #expect(machine.requested == ["overview"] && machine.presses == 0)
}

@Test func aDragBackwardsPerformsTheOppositeAction() throws {
  let machine = try Machine.withAgent(
    "gesture.x = { type = 'drag', fingers = 3, direction = 'horizontal', action = 'next-track' }")
  machine.say(.actions(OfferedActions(performed: ["next-track", "previous-track"])))
  for degrees in [90.0, 270] {
    machine.play(.row(landing: [0, 0, 0], until: 200, velocity: .heading(degrees)))
  }
  #expect(machine.requested == ["next-track", "previous-track"])
}

@Test func aShortcutThatTheAgentChoosesNeedsConsentEvenInTheSystemsFile() throws {
  let machine = try Machine.withAgent(
    over: "gesture.x = { type = 'tap', fingers = 3, action = 'close-window' }")
  machine.say(.actions(OfferedActions(shortcuts: ["close-window"])))
  #expect(machine.pressesForATap() == 0 && machine.keyboard == [])
  machine.allow(Machine.user)
  #expect(machine.pressesForATap() == 1 && machine.keyStates.contains([KEY_LEFTALT, KEY_F4]))
}

@Test func backNeedsConsentOnlyInAPersonalFile() throws {
  let back = "gesture.x = { type = 'tap', fingers = 3, action = 'back' }"
  #expect(try Machine.withAgent(back).pressesForATap() == 0)
  #expect(try Machine.withAgent(over: back).pressesForATap() == 1)
}

@Test(arguments: [true, false]) func aLearnerIsToldEachGestureUntilItLeavesOrItsTimeIsUp(leaves: Bool) throws
{
  let machine = try Machine.withAgent()
  machine.connect(2, "1 learn action")
  machine.play(.row(landing: [0, 0, 0], until: 200, velocity: .heading(0)))
  machine.play(tap)
  let names = machine.heard(by: 2).compactMap {
    if case .command(let update) = $0 { update.name } else { nil }
  }
  #expect(names == ["3-finger swipe up", "3-finger tap"] && machine.level == 500)
  if leaves { machine.post(.client(2, .closed)) } else { machine.wait(30_000) }
  machine.play(drag)
  #expect(machine.level ?? 0 > 500 && machine.pad.clones == 1)
}

@Test func twoKindsOfDeviceCanShareAMovement() throws {
  let machine = try Machine(
    Settings.table("pad", "tap", fingers: 3, "only_on = 'touchpad'")
      + Settings.table("screen", "tap", fingers: 3, "only_on = 'touchscreen'"))
  machine.connect(1, "1 action")
  machine.play(tap)
  machine.play(tap, on: machine.plug(.screen))
  #expect(
    machine.heard(by: 1).compactMap { if case .action(let name, _, _) = $0 { name } else { nil } } == [
      "pad", "screen",
    ])
}
