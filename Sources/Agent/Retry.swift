import Gestures
import Linux

/// Retries an operation after each of a fixed list of delays, and then stops, so that a lasting fault causes
/// no further wake-ups.
final class Retry {
  private let delays: [Duration]
  private let scheduler: any Scheduler
  private let timer: any Timer
  private var remainingDelays: ArraySlice<Duration> = []

  /// Creates the timer. No attempt can be scheduled before the first call of `reset`.
  init(after delays: [Duration], _ scheduler: any Scheduler, _ attempt: @escaping () -> Void)
    throws(SystemError)
  {
    self.delays = delays
    self.scheduler = scheduler
    timer = try scheduler.timer(attempt)
  }

  /// Restores the full list of delays for the next failure.
  func reset() { remainingDelays = delays[...] }

  func schedule() { timer.due = remainingDelays.popFirst().map { scheduler.now + $0 } }

  func cancel() { timer.due = nil }
}
