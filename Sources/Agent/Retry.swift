import Gestures
import Linux

/// Retries an operation after each of a fixed list of delays, and then stops, so that a lasting fault causes
/// no further wake-ups.
final class Retry {
  private let pauses: [Duration]
  private let scheduler: any Scheduler
  private let timer: any Timer
  private var pausesLeft: ArraySlice<Duration> = []

  /// Creates the timer. No attempt can be scheduled before the first call of `reset`.
  init(after pauses: [Duration], _ scheduler: any Scheduler, _ attempt: @escaping () -> Void)
    throws(SystemError)
  {
    self.pauses = pauses
    self.scheduler = scheduler
    timer = try scheduler.timer(attempt)
  }

  /// Restores the full list of delays for the next failure.
  func renew() { pausesLeft = pauses[...] }

  func schedule() { timer.due = pausesLeft.popFirst().map { scheduler.now + $0 } }

  func cancel() { timer.due = nil }
}
