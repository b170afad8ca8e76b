/// A moment on the caller's clock. The library never reads a clock of its own.
public struct Instant: Hashable, Comparable, Sendable {
  /// Microseconds since an origin of the caller's choice.
  public let microseconds: Int64

  /// Creates the moment that lies `microseconds` after the origin.
  public init(microseconds: Int64) { self.microseconds = microseconds }

  /// The origin of the caller's clock.
  public static let zero = Instant(microseconds: 0)

  /// Whether `earlier` comes before `later`.
  public static func < (earlier: Instant, later: Instant) -> Bool {
    earlier.microseconds < later.microseconds
  }

  /// Returns the moment `duration` after `instant`, clamped to the clock's range so that it cannot overflow.
  public static func + (instant: Instant, duration: Duration) -> Instant {
    let step = Int64(exactly: (duration.seconds * 1e6).rounded()) ?? (duration < .zero ? .min : .max)
    let (sum, overflowed) = instant.microseconds.addingReportingOverflow(step)
    return Instant(microseconds: overflowed ? (step < 0 ? .min : .max) : sum)
  }

  /// The time from `earlier` to `later`.
  public static func - (later: Instant, earlier: Instant) -> Duration {
    .microseconds(later.microseconds) - .microseconds(earlier.microseconds)
  }

  package func seconds(since earlier: Instant) -> Double {
    (Double(microseconds) - Double(earlier.microseconds)) / 1e6
  }
}

extension Duration {
  package var seconds: Double {
    // The duration is clamped first, because `components` traps if the seconds do not fit in an `Int64`.
    let (whole, attoseconds) = min(max(self, .seconds(Int64.min)), .seconds(Int64.max)).components
    return Double(whole) + Double(attoseconds) / 1e18
  }
}

/// Returns the earlier of two deadlines, where nil means that there is no deadline.
@inlinable
package func earliest(_ first: Instant?, _ second: Instant?) -> Instant? {
  guard let first, let second else { return first ?? second }
  return min(first, second)
}
