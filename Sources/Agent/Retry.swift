import Gestures
import Linux

/// Tries again after each of a few pauses, and then no more, so that a lasting fault causes no wake-ups.
final class Retry {
  private let pauses: [Duration]
  private let scheduler: any Scheduler
  private let timer: any Timer
  private var pausesLeft: ArraySlice<Duration> = []

  /// No try is made before the first `renew`.
  init(after pauses: [Duration], _ scheduler: any Scheduler, _ attempt: @escaping () -> Void)
    throws(SystemError)
  {
    self.pauses = pauses
    self.scheduler = scheduler
    timer = try scheduler.timer(attempt)
  }

  /// Gives the next failure every pause again.
  func renew() { pausesLeft = pauses[...] }

  func schedule() { timer.due = pausesLeft.popFirst().map { scheduler.now + $0 } }

  func cancel() { timer.due = nil }
}
