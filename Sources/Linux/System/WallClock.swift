import Gestures
import Glibc

/// Formats the local date and time for people to read.
package enum WallClock {
  /// Returns the local time of an instant on the monotonic clock, which is given in seconds. `format` is that
  /// of strftime(3).
  package static func text(_ format: String, at seconds: Double = Instant.now.seconds(since: .zero)) -> String
  {
    var now = timespec()
    clock_gettime(CLOCK_REALTIME, &now)
    let age = Instant.now.seconds(since: .zero) - seconds
    var time = time_t(exactly: (Double(now.tv_sec) + Double(now.tv_nsec) / 1e9 - age).rounded(.down)) ?? 0
    var fields = tm()
    var text = [CChar](repeating: 0, count: 64)
    localtime_r(&time, &fields)
    let count = strftime(&text, text.count, format, &fields)
    return String(decoding: text.prefix(count).map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
  }
}
