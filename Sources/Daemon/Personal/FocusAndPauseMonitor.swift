import Config
import Engine
import Gestures
import Text
import Wire

/// Follows the focus, the switched-off devices and the pause of the user at the seat.
struct FocusAndPauseMonitor {
  private(set) var focus = FocusedWindow()
  /// When the pause ends by itself.
  private(set) var deadline: Instant?
  /// The pause's whole length, in words; nil if there is none.
  private var pauseLength: String?
  /// What each agent said last. They go on speaking while another user has the seat.
  private var windows: [ClientID: FocusedWindow] = [:]
  private var switchedOff: [ClientID: Set<String>] = [:]
  private var hadAgent = false
  private var publishedPause = Pause.off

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
  mutating func update(
    from server: SocketServer, isLocked: Bool, devices: [String], _ context: inout EventContext
  ) -> FocusAndPause {
    let agents = server.agents
    // With the agent goes the switch that shows a pause.
    if hadAgent && agents.atSeat.isEmpty || deadline.map({ $0 <= context.now }) == true {
      grant(.end, at: context.now)
    }
    hadAgent = !agents.atSeat.isEmpty
    windows = windows.filter { agents.all.contains($0.key) }
    switchedOff = switchedOff.filter { agents.all.contains($0.key) }
    // The lock screen is in front of whatever had the focus.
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
    describe(focusAndPause, devices: devices, &context)
    return focusAndPause
  }

  /// Call it while the user who leaves is still served, so that their agent hears of it.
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
        context.status.announce(Status(topic: Status.pauseTopic, ending))
      }
      context.status[key] = text.map { Status(topic: Status.pauseTopic, $0) }
    }
  }
}
