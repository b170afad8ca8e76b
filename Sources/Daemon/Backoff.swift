import Gestures

/// When to try again after a failure: 1, 2, 4 … 32 seconds later, and from then on only when the machine is
/// in use, so that a lasting fault causes no wake-ups at rest.
struct Backoff {
  /// Tries that get a timer. They span a minute, which covers a slow boot.
  private static let timedTries = 6
  /// A failure that comes this long after the last is a new one.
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

  /// Whether a try is due. Each failure earns one.
  mutating func takeTry(at now: Instant) -> Bool {
    guard let due = nextTry, now >= due else { return false }
    nextTry = nil
    return true
  }

  mutating func cancel() { nextTry = nil }
}
