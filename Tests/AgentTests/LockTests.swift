import Agent
import Linux
import Testing
import Wire

extension Session {
  fileprivate convenience init(desktop: String, owning names: Set<String> = []) throws {
    try self.init(owning: names) {
      $0.variables = ["XDG_CURRENT_DESKTOP": desktop, "XDG_RUNTIME_DIR": "/run/user/1000"]
      $0.methods["GetActive"] = { _ in [.flag(false)] }
    }
  }

  /// What the service was last told.
  fileprivate var lock: LockState? {
    lines.compactMap { if case .lock(let state, _) = $0.line { state } else { nil } }.last
  }

  /// Asks as the service does, lets a compositor reply, and gives the answer.
  fileprivate func askLock(reply: () -> Void = {}) -> LockState? {
    let id = lines.count
    agent?.handle(.lockQuestion(id: id))
    reply()
    wait(0)
    return lines.compactMap { if case .lock(let state, id) = $0.line { state } else { nil } }.last
  }
}

@Test(arguments: [
  ("X-Cinnamon", "org.cinnamon.ScreenSaver"), ("XFCE", "org.xfce.ScreenSaver"),
  ("XFCE", "org.freedesktop.ScreenSaver"), ("KDE", "org.freedesktop.ScreenSaver"),
  ("ubuntu:GNOME", "org.gnome.Shell.ScreenShield"),
])
func aScreenSaverAnnouncesItsLock(desktop: String, name: String) throws {
  let session = try Session(desktop: desktop, owning: [name])
  #expect(session.lock == .unlocked)
  for isActive in [true, false] {
    session.methods["GetActive"] = { _ in [.flag(isActive)] }
    session.emit("ActiveChanged", .flag(isActive))
    #expect(session.lock == (isActive ? .locked : .unlocked))
  }
  #expect(Set(session.calls(to: "GetActive").map(\.endpoint.service)) == [name])
}

/// The names are those in mate-screensaver 1.26's `gs-listener-dbus.c`.
@Test func mateIsLockedWhileItsScreenSaverIsActive() throws {
  let session = try Session(owning: ["org.mate.ScreenSaver"]) {
    ($0.variables, $0.display) = (["XDG_CURRENT_DESKTOP": "MATE", "DISPLAY": ":0"], Display())
    $0.methods["GetActive"] = { _ in [.flag(false)] }
  }
  #expect(session.lock == .unlocked)
  session.methods["GetActive"] = { _ in [.flag(true)] }
  session.emit("ActiveChanged", .flag(true))
  #expect(session.lock == .locked)
  let endpoint = Endpoint("org.mate.ScreenSaver", "/org/mate/ScreenSaver")
  #expect(session.calls(to: "GetActive").last?.endpoint == endpoint)
}

@Test func aScreenSaverThatFailsLeavesTheLockUnknown() throws {
  let session = try Session(desktop: "XFCE", owning: ["org.freedesktop.ScreenSaver"])
  session.methods["GetActive"] = { _ in nil }
  #expect(session.askLock() == .unlocked)
  session.owned = ["org.xfce.ScreenSaver"]
  #expect(session.askLock() == .unknown)
}

@Test(arguments: ["", "labwc:wlroots", "Budgie:GNOME"]) func anUnknownDesktopIsNeverUnlocked(desktop: String)
  throws
{
  let session = try Session(desktop: desktop)
  #expect(session.askLock() == .unknown)
  session.processes = [(7, "bash"), (8, ".swaylock-wrapp")]
  #expect(session.askLock() == .locked)
  session.processes.removeLast()
  #expect(session.lock == .unknown)
}

@Test func anotherSessionOfTheSameUserIsNotVouchedFor() throws {
  let session = try Session(desktop: "XFCE")
  session.isInOtherSession = true
  #expect(session.askLock() == .unknown)
}

@Test func cosmicIsLockedWhileItsLockerKeepsAFile() throws {
  let session = try Session(desktop: "COSMIC")
  session.files = ["/run/user/1000/cosmic-greeter-c1.lock"]
  #expect(session.askLock() == .unlocked)
  session.files = ["/run/user/1000/cosmic-greeter-c2.lock"]
  #expect(session.lock == .locked)
  session.files = []
  #expect(session.lock == .unlocked)
}

@Test func hyprlandIsAskedEachTime() throws {
  let session = try Session {
    $0.variables = ["HYPRLAND_INSTANCE_SIGNATURE": "a", "XDG_RUNTIME_DIR": "/run"]
  }
  func reply(_ text: String) {
    let peer = session.peers.last { $0.received == Array("j/locked".utf8) }
    peer?.say(text.utf8)
    peer?.close()
  }
  // A question that comes during a check gets a check of its own.
  #expect(session.askLock { reply(#"{"locked": false}"#) } == nil)
  reply(#"{"locked": true}"#)
  #expect(session.lock == .locked)
  // Nothing would announce the unlock, so it is looked for until it has come.
  session.wait(1000)
  reply(#"{"locked": false}"#)
  let connections = session.peers.count
  session.wait(5000)
  #expect(session.lock == .unlocked && session.peers.count == connections)
  #expect(session.askLock { reply("unknown request") } == .unknown)
}

@Test func swayIsLockedWhileNoSeatHasAFocus() throws {
  let session = try Session { $0.variables = ["SWAYSOCK": "/run/sway"] }
  func reply(_ json: String) { session.peers.first?.say(swayMessage(101, json)) }
  // The bus's first answers come during the first check, and call for a second.
  for _ in 0..<2 { reply(#"[{"focus": 4}]"#) }
  #expect(session.lock == .unlocked)
  #expect(session.askLock { reply(#"[{"focus": 0}]"#) } == .locked)
  session.processes = [(8, "swaylock")]
  #expect(session.askLock { reply(#"[{"focus": 4}]"#) } == .locked)
  session.processes = []
  #expect(session.lock == .locked)
  session.peers.first?.close()
  #expect(session.lock == .unknown)
}

@Test func x11IsLockedUnderACoverOrXScreenSaver() throws {
  let display = Display()
  let session = try Session { ($0.variables, $0.display) = (["DISPLAY": ":0"], display) }
  #expect(session.askLock() == .unlocked)
  display.isCovered = true
  #expect(session.askLock() == .locked)
  display.isCovered = false
  #expect(session.lock == .unlocked)
  display.set("_SCREENSAVER_STATUS", of: display.root, to: bytes(ofWords: display.atom("LOCK"), 5))
  #expect(session.lock == .locked)
  display.set("_SCREENSAVER_STATUS", of: display.root, to: bytes(ofWords: 0, 6))
  #expect(session.lock == .unlocked)
  display.isXwayland = true
  #expect(session.askLock() == .unknown)
}

@Test func theAgentEndsWithItsXServer() throws {
  let session = try Session()
  (session.variables, session.display) = (["DISPLAY": ":0"], Display())
  var hasEnded = false
  let watch = try DisplayWatch(session, session) { hasEnded = true }
  session.wait(5000)
  #expect(!hasEnded)
  withExtendedLifetime(watch) { session.display?.onEvent(.closed) }
  #expect(hasEnded)
}

@Test func theAgentOutlivesACompositorsRestartButNotItsEnd() throws {
  let session = try Session()
  session.variables = ["WAYLAND_DISPLAY": "wayland-1", "XDG_RUNTIME_DIR": "/run"]
  var hasEnded = false
  let watch = try DisplayWatch(session, session) { hasEnded = true }
  defer { withExtendedLifetime(watch) {} }
  for isGone in [false, true] {
    if isGone { session.closedSockets = ["/run/wayland-1"] }
    session.peers.last?.close()
    session.wait(2000)
    #expect(hasEnded == isGone)
  }
}
