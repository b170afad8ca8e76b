import Config
import Engine
import Gestures
import Text
import Wire

/// Follows the focus, the switched-off devices and the pause of the user at the seat.
struct SituationMonitor {
  private(set) var focus = FocusedWindow()
  /// When the pause ends by itself.
  private(set) var deadline: Instant?
  /// The pause's whole length, in words; nil if there is none.
  private var pauseLength: String?
  /// What each agent said last. They go on speaking while another user has the seat.
  private var windows: [ClientID: FocusedWindow] = [:]
  private var switchedOff: [ClientID: Set<String>] = [:]
  private var hadAgent = false
  private var toldPause = Pause.off

  var pause: Pause { pauseLength == nil ? .off : .on(until: deadline?.seconds(since: .zero)) }

  mutating func note(_ window: FocusedWindow, from client: ClientID) { windows[client] = window }

  mutating func note(switchedOff names: Set<String>, from client: ClientID) { switchedOff[client] = names }

  mutating func grant(_ request: PauseRequest, at now: Instant) {
    (pauseLength, deadline) =
      switch request {
      case .begin(let seconds?): ("for \(seconds.asDuration) in all, or until", now + .seconds(seconds))
      case .begin(nil): ("until", nil)
      case .end: (nil, nil)
      }
  }

  /// Tells the clients what has changed. `devices` are the names of those that are open.
  mutating func situation(
    of server: SocketServer, isLocked: Bool, devices: [String], _ turn: inout Turn
  ) -> Situation {
    let agents = server.agents
    // With the agent goes the switch that shows a pause.
    if hadAgent && agents.atSeat.isEmpty || deadline.map({ $0 <= turn.now }) == true {
      grant(.end, at: turn.now)
    }
    hadAgent = !agents.atSeat.isEmpty
    windows = windows.filter { agents.all.contains($0.key) }
    switchedOff = switchedOff.filter { agents.all.contains($0.key) }
    // The lock screen is in front of whatever had the focus.
    let window = (isLocked ? nil : agents.atSeat.compactMap { windows[$0] }.last) ?? FocusedWindow()
    if (window.application, window.isFullscreen) != (focus.application, focus.isFullscreen) {
      server.publish(.focus(window), &turn)
    }
    focus = window
    tellPause(through: server, &turn)
    var situation = Situation(
      application: window.application, isFullscreen: window.isFullscreen, isPaused: pause != .off,
      turn.engine.settings)
    situation.canCancelTouches = window.canCancelTouches
    situation.switchedOff = agents.atSeat.compactMap { switchedOff[$0] }.last ?? []
    describe(situation, devices: devices, &turn)
    return situation
  }

  /// Call it while the user who leaves is still served, so that their agent hears of it.
  mutating func leaveSeat(of server: SocketServer, _ turn: inout Turn) {
    grant(.end, at: turn.now)
    hadAgent = false
    tellPause(through: server, &turn)
  }

  private mutating func tellPause(through server: SocketServer, _ turn: inout Turn) {
    if pause != toldPause { server.publish(.pause(pause), &turn) }
    toldPause = pause
  }

  private func describe(_ situation: Situation, devices: [String], _ turn: inout Turn) {
    let cause = pauseLength.map { "on request, \($0) gestured resume" } ?? situation.pauseCause
    let silent = devices.filter(situation.switchedOff.contains).joined(separator: ", ")
    let entries = [
      ("pause", cause.map { "paused: " + $0 }, "no longer paused"),
      (
        "off", silent.isEmpty ? nil : "paused on \(silent): switched off in the desktop",
        "no device is switched off"
      ),
    ]
    for (key, text, ending) in entries {
      if text == nil, turn.status[key] != nil {
        turn.status.announce(Status(topic: Status.pauseTopic, ending))
      }
      turn.status[key] = text.map { Status(topic: Status.pauseTopic, $0) }
    }
  }
}
