import Gestures
import Linux
import Wire

/// Tells the service the desktop state that gestures depend on: the focused window, the disabled touch
/// devices and the rotation of the outputs.
final class DesktopStateReporter {
  /// The minimum time between two reports, which keeps rapid focus changes within the service's rate limit.
  /// The time is shorter than a hand takes to land on the pad.
  private static let minimumInterval = Duration.milliseconds(50)

  var send: (PersonalLine) -> Void = { _ in }
  private let sources: [any DesktopStateSource]
  private let environment: any SessionEnvironment
  private let scheduler: any Scheduler
  private var timer: (any Timer)?
  private var nextReport = Instant.zero
  /// The names of the touch devices that the desktop has switched off.
  private var switchedOff: Set<String> = []
  /// The state that was last sent on the current connection. A new connection starts with no window, no
  /// disabled devices and no rotation.
  private var reported = (window: FocusedWindow(), switchedOff: Set<String>(), rotations: OutputRotations())

  init(sources: [any DesktopStateSource], _ environment: any SessionEnvironment, _ scheduler: any Scheduler)
    throws(SystemError)
  {
    self.sources = sources
    self.environment = environment
    self.scheduler = scheduler
    timer = try scheduler.timer { [unowned self] in report() }
    for source in sources { source.start { [unowned self] in update($0) } }
  }

  func handle(_ event: Event) {
    guard case .invitation = event else { return }
    reported = (FocusedWindow(), [], OutputRotations())
    report()
  }

  private func update(_ change: DesktopStateChange) {
    if change == .devices { switchedOff = Set(environment.touchNodes.filter(isOff).map(\.name)) }
    report()
  }

  private func isOff(_ node: TouchNode) -> Bool {
    sources.contains { source in
      switch source.sendEvents(of: node) {
      case .enabled: false
      case .disabled: true
      // libinput offers this mode only for a built-in touchpad.
      case .disabledBesideMouse: node.isPad && node.isBuiltIn && environment.hasExternalMouse
      }
    }
  }

  private func report() {
    let window = sources.lazy.compactMap(\.focus).first ?? FocusedWindow()
    let rotations = OutputRotations(sources.lazy.map(\.outputs).first { !$0.isEmpty } ?? [])
    guard (window, switchedOff, rotations) != reported else { return }
    guard scheduler.now >= nextReport else {
      timer?.due = nextReport
      return
    }
    nextReport = scheduler.now + Self.minimumInterval
    if window != reported.window { send(.focus(window)) }
    if switchedOff != reported.switchedOff { send(.switchedOff(switchedOff)) }
    if rotations != reported.rotations { send(.rotation(rotations)) }
    reported = (window, switchedOff, rotations)
  }
}
