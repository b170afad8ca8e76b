import Config
import Engine
import Gestures
import Text
import Wire

/// Tracks the focused window, the devices that the desktop has switched off, the rotation of its outputs, the
/// named actions that it offers, and the pause that the user at the seat has requested.
struct FocusAndPauseMonitor {
  private(set) var focus = FocusedWindow()
  /// The time at which a timed pause ends.
  private(set) var deadline: Instant?
  /// The pause's total length in words, or nil if gestures are not paused on request.
  private var pauseLength: String?
  /// The focused window that each agent last reported. Agents keep reporting while another user has the seat.
  private var windows: [ClientID: FocusedWindow] = [:]
  private var switchedOff: [ClientID: Set<String>] = [:]
  private var rotations: [ClientID: OutputRotations] = [:]
  private var needsThreeFingers: [ClientID: Set<Surface.Kind>] = [:]
  private var actions: [ClientID: OfferedActions] = [:]
  private var hadAgent = false
  private var publishedPause = Pause.off

  var pause: Pause { pauseLength == nil ? .off : .on(until: deadline?.seconds(since: .zero)) }

  mutating func note(_ window: FocusedWindow, from client: ClientID) { windows[client] = window }

  mutating func note(switchedOff names: Set<String>, from client: ClientID) { switchedOff[client] = names }

  mutating func note(needsThreeFingers kinds: Set<Surface.Kind>, from client: ClientID) {
    needsThreeFingers[client] = kinds
  }

  mutating func note(_ reported: OutputRotations, from client: ClientID) { rotations[client] = reported }

  /// Returns the rotations that the newest agent at the seat has reported.
  func rotations(of agents: SocketServer.Agents) -> OutputRotations {
    agents.atSeat.compactMap { rotations[$0] }.last ?? OutputRotations()
  }

  mutating func note(_ offer: OfferedActions, from client: ClientID) { actions[client] = offer }

  /// Returns the named actions of the newest agent at the seat, which is the one that is asked to perform them.
  func actions(of agents: SocketServer.Agents) -> OfferedActions {
    agents.atSeat.last.flatMap { actions[$0] } ?? OfferedActions()
  }

  mutating func grant(_ request: PauseRequest, at now: Instant) {
    (pauseLength, deadline) =
      switch request {
      case .begin(let seconds?): ("for \(seconds.asDuration) in all, or until", now + .seconds(seconds))
      case .begin(nil): ("until", nil)
      case .end: (nil, nil)
      }
  }

  /// Returns the current focus and pause, and publishes any change to the clients. `devices` names the open
  /// devices.
  mutating func update(
    from server: SocketServer, isLocked: Bool, devices: [String], _ context: inout EventContext
  ) -> FocusAndPause {
    let agents = server.agents
    // A pause ends when the seat's last agent goes, because the switch that shows the pause goes with the
    // agent.
    if hadAgent && agents.atSeat.isEmpty || deadline.map({ $0 <= context.now }) == true {
      grant(.end, at: context.now)
    }
    hadAgent = !agents.atSeat.isEmpty
    windows = windows.filter { agents.all.contains($0.key) }
    switchedOff = switchedOff.filter { agents.all.contains($0.key) }
    rotations = rotations.filter { agents.all.contains($0.key) }
    actions = actions.filter { agents.all.contains($0.key) }
    needsThreeFingers = needsThreeFingers.filter { agents.all.contains($0.key) }
    // No application counts as focused during a lock, because the lock screen covers every window.
    let window = (isLocked ? nil : agents.atSeat.compactMap { windows[$0] }.last) ?? FocusedWindow()
    if (window.application, window.isFullscreen) != (focus.application, focus.isFullscreen) {
      server.publish(.focus(window), &context)
    }
    focus = window
    publishPause(through: server, &context)
    var focusAndPause = FocusAndPause(
      application: window.application, isFullscreen: window.isFullscreen, isPaused: pause != .off,
      context.engine.settings)
    focusAndPause.canCancelTouches = window.canCancelTouches
    focusAndPause.switchedOff = agents.atSeat.compactMap { switchedOff[$0] }.last ?? []
    focusAndPause.needsThreeFingers = agents.atSeat.compactMap { needsThreeFingers[$0] }.last ?? []
    describe(focusAndPause, devices: devices, &context)
    return focusAndPause
  }

  /// Ends the pause of a user who leaves the seat. Call this method while that user is still served, so that
  /// their agent learns that the pause has ended.
  mutating func leaveSeat(of server: SocketServer, _ context: inout EventContext) {
    grant(.end, at: context.now)
    hadAgent = false
    publishPause(through: server, &context)
  }

  private mutating func publishPause(through server: SocketServer, _ context: inout EventContext) {
    if pause != publishedPause { server.publish(.pause(pause), &context) }
    publishedPause = pause
  }

  private func describe(_ focusAndPause: FocusAndPause, devices: [String], _ context: inout EventContext) {
    let cause = pauseLength.map { "on request, \($0) gestured resume" } ?? focusAndPause.pauseCause
    let switchedOffNames = devices.filter(focusAndPause.switchedOff.contains).joined(separator: ", ")
    let entries = [
      ("pause", cause.map { "paused: " + $0 }, "no longer paused"),
      (
        "off", switchedOffNames.isEmpty ? nil : "paused on \(switchedOffNames): switched off in the desktop",
        "no device is switched off"
      ),
    ]
    for (key, text, ending) in entries {
      if text == nil, context.status[key] != nil {
        context.status.announce(Status(topic: .pause, ending))
      }
      context.status[key] = text.map { Status(topic: .pause, $0) }
    }
  }
}
