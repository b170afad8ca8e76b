import Config
import Gestures
import Linux
import Wire

/// Shows the level with what the desktop has. One call is under way at a time, and the newest level wins.
final class Indicator {
  /// A thirtieth of a second.
  private static let interval = Duration.microseconds(33_334)

  var choice = AgentConfig.Indicator.auto
  private let desktops: [any Desktop]
  private let scheduler: any Scheduler
  private var timer: (any Timer)?
  private var pending: Level?
  private var last: Level?
  private var isBusy = false
  private var nextCall = Instant.zero

  init(among desktops: [any Desktop], _ scheduler: any Scheduler) throws(SystemError) {
    self.desktops = desktops
    self.scheduler = scheduler
    timer = try scheduler.timer { [unowned self] in showPending() }
  }

  func show(_ level: Level) {
    // A drag that changed nothing still shows where the level stands.
    if level.percent != last?.percent || level.light != last?.light { pending = level }
    last = level.isFinal ? nil : level
    showPending()
  }

  private func showPending() {
    guard !isBusy, let level = pending else { return }
    guard scheduler.now >= nextCall else {
      timer?.due = nextCall
      return
    }
    pending = nil
    guard let desktop = desktops.first(where: { choice == .auto ? $0.isPresent : $0.indicator == choice })
    else {
      return
    }
    isBusy = true
    nextCall = scheduler.now + Self.interval
    desktop.show(level) { [weak self] in
      self?.isBusy = false
      self?.showPending()
    }
  }
}
