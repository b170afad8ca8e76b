import Config
import Gestures
import Linux
import Wire

/// A desktop's on-screen indicator, or a program such as SwayOSD that provides only an indicator.
protocol DesktopIndicator: AnyObject {
  /// The value of the `indicator` setting that selects this indicator.
  var indicator: AgentConfig.Indicator { get }
  /// Whether the indicator is running in this session.
  var isPresent: Bool { get }

  /// Whether the indicator can show this kind of level. If not, the next indicator is used.
  func canShow(_ level: Level) -> Bool

  /// Shows a level. `done` is called when the indicator is ready for the next level, with whether the call
  /// succeeded.
  func show(_ level: Level, done: @escaping (Bool) -> Void)
}

extension DesktopIndicator {
  func canShow(_ level: Level) -> Bool { true }
}

/// Shows the level in the desktop's on-screen indicator. Only one call to the desktop is in progress at a
/// time, and a newer level replaces a level that is waiting. If an indicator fails, the next one in the list
/// is used.
final class Indicator {
  /// The minimum time between two updates, which is a thirtieth of a second.
  private static let interval = Duration.microseconds(33_334)
  /// The longest extra delay after a slow call. The delay is well within a notification's lifetime, so that
  /// the notification does not close during a drag.
  private static let longestDrawDelay = Duration.milliseconds(300)
  /// How long to skip an indicator that has failed. The time is longer than any drag, and short enough to
  /// notice that the indicator has restarted.
  private static let retryDelay = Duration.seconds(60)

  var choice = AgentConfig.Indicator.auto { didSet { retries = [:] } }
  private let desktops: [any DesktopIndicator]
  private let scheduler: any Scheduler
  private let warnings: Warnings
  private var timer: (any Timer)?
  private var pending: Level?
  private var last: Level?
  private var isBusy = false
  private var nextCall = Instant.zero
  /// When each indicator that failed may be tried again.
  private var retries: [AgentConfig.Indicator: Instant] = [:]

  init(among desktops: [any DesktopIndicator], _ scheduler: any Scheduler, _ warnings: Warnings)
    throws(SystemError)
  {
    self.desktops = desktops
    self.scheduler = scheduler
    self.warnings = warnings
    timer = try scheduler.timer { [unowned self] in showPending() }
  }

  /// Whether the given desktop's indicator is the one that currently shows the level.
  func belongs(to desktop: (any DesktopBrightness)?) -> Bool {
    desktop != nil && current(for: nil) === desktop
  }

  /// Shows a level. `isShown` means that the desktop already shows each level of this gesture while setting
  /// it.
  func show(_ level: Level, isShown: Bool) {
    // A drag that changed nothing still shows the current level.
    let isNew = level.percent != last?.percent || level.light != last?.light
    if isNew, !isShown || level.isFinal { pending = level }
    last = level.isFinal ? nil : level
    showPending()
  }

  /// The desktop whose indicator to use: the configured one, or else the first that is present and can show
  /// the level. After a failure the next candidate is used, but the last candidate is never skipped.
  private func current(for level: Level?) -> (any DesktopIndicator)? {
    let candidates = desktops.drop { choice != .auto && $0.indicator != choice }
      .filter { ($0.indicator == choice || $0.isPresent) && level.map($0.canShow) != false }
    return candidates.first { retries[$0.indicator] ?? .zero <= scheduler.now } ?? candidates.last
  }

  private func showPending() {
    guard !isBusy, let level = pending else { return }
    guard scheduler.now >= nextCall else {
      timer?.due = nextCall
      return
    }
    pending = nil
    guard let desktop = current(for: level) else { return }
    isBusy = true
    nextCall = scheduler.now + Self.interval
    desktop.show(level) { [weak self, began = scheduler.now] in
      if desktop.indicator == .notification { self?.leaveTimeToDraw(after: began) }
      self?.finish(level, on: desktop, succeeded: $0)
    }
  }

  /// Delays the next call by as long as the last call took. The notification daemon mako replies before it
  /// draws, and draws only while no call is waiting.
  private func leaveTimeToDraw(after began: Instant) {
    nextCall = max(nextCall, scheduler.now + min(scheduler.now - began, Self.longestDrawDelay))
  }

  private func finish(_ level: Level, on desktop: any DesktopIndicator, succeeded: Bool) {
    isBusy = false
    retries[desktop.indicator] = succeeded ? nil : scheduler.now + Self.retryDelay
    let name = desktop.indicator.rawValue
    let next = succeeded || current(for: level) === desktop ? nil : current(for: level)?.indicator.rawValue
    if next != nil { pending = pending ?? level }
    let outcome = next.map { "so \"\($0)\" takes its place" } ?? "and there is no other; is it running?"
    warnings.set("indicator " + name, succeeded ? nil : "the indicator \"\(name)\" failed, \(outcome)")
    showPending()
  }
}
