import Gestures

/// An exponential backoff, which schedules a retry 1, 2, 4 … 32 seconds after a failure. Later retries happen
/// only when the machine is in use, so that a lasting fault causes no wake-ups while the machine is idle.
struct Backoff {
  /// The number of retries that get a timer. Together they span a minute, which covers a slow boot.
  private static let timedTries = 6
  /// A failure that comes this long after the previous failure starts the backoff from the beginning.
  private static let resetInterval = Duration.seconds(600)

  private var failures = 0
  private var lastFailure = Instant.zero
  private var nextTry: Instant?

  var deadline: Instant? { failures <= Self.timedTries ? nextTry : nil }

  mutating func fail(at now: Instant) {
    failures = now >= lastFailure + Self.resetInterval ? 1 : failures + 1
    lastFailure = now
    nextTry = now + .seconds(1 << min(failures - 1, Self.timedTries))
  }

  /// Returns whether a retry is due, and uses that retry up. Each failure allows one retry.
  mutating func takeTry(at now: Instant) -> Bool {
    guard let due = nextTry, now >= due else { return false }
    nextTry = nil
    return true
  }

  mutating func cancel() { nextTry = nil }
}
