import Gestures
import Linux
import Wire

/// Reports the focused window and the disabled touch devices to the service, and connects the desktop's pause
/// switch to the service.
final class DesktopStateReporter {
  /// The minimum time between two reports, which keeps rapid focus changes within the service's rate limit.
  /// The time is shorter than a hand takes to land on the pad.
  private static let minimumInterval = Duration.milliseconds(50)

  var send: (PersonalLine) -> Void = { _ in }
  private let desktop: DesktopState
  private let scheduler: any Scheduler
  private var timer: (any Timer)?
  private var nextReport = Instant.zero
  /// The state that was last sent on the current connection. A new connection starts with no window and no
  /// disabled devices.
  private var reported = (window: FocusedWindow(), switchedOff: Set<String>())

  init(_ desktop: DesktopState, _ scheduler: any Scheduler) throws(SystemError) {
    self.desktop = desktop
    self.scheduler = scheduler
    timer = try scheduler.timer { [unowned self] in report() }
    desktop.onChange = { [unowned self] in report() }
    desktop.onPauseRequest = { [unowned self] in send(.pause($0 ? .begin(seconds: nil) : .end)) }
  }

  func handle(_ event: Event) {
    switch event {
    case .invitation:
      reported = (FocusedWindow(), [])
      report()
    case .pause(let pause): desktop.isPaused = pause != .off
    default: break
    }
  }

  private func report() {
    let window = desktop.focus
    guard (window, desktop.switchedOff) != reported else { return }
    guard scheduler.now >= nextReport else {
      timer?.due = nextReport
      return
    }
    nextReport = scheduler.now + Self.minimumInterval
    if window != reported.window { send(.focus(window)) }
    if desktop.switchedOff != reported.switchedOff { send(.switchedOff(desktop.switchedOff)) }
    reported = (window, desktop.switchedOff)
  }
}
