import CLinux
import Gestures
import Glibc

/// A clock with timers. The event loop implements this, and tests use virtual time.
package protocol Scheduler: AnyObject {
  var now: Instant { get }

  func timer(_ handler: @escaping () -> Void) throws(SystemError) -> any Timer
}

/// A one-shot timer, which calls its handler at the time `due` unless the timer is released first.
package protocol Timer: AnyObject {
  var due: Instant? { get set }
}

extension Instant {
  /// The current time on `CLOCK_MONOTONIC`, which is also the clock of input events.
  package static var now: Instant {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Instant(microseconds: Int64(time.tv_sec) * 1_000_000 + Int64(time.tv_nsec) / 1000)
  }
}

extension EventLoop: Scheduler {
  /// The time at which the loop last woke, which can be read without a system call.
  package var now: Instant {
    var microseconds: UInt64 = 0
    sd_event_now(handle, CLOCK_MONOTONIC, &microseconds)
    return Instant(microseconds: Int64(clamping: microseconds))
  }

  package func timer(_ handler: @escaping () -> Void) throws(SystemError) -> any Timer {
    try LoopTimer(on: self, handler)
  }
}

/// A timer that runs on the event loop, as an sd-event time source.
private final class LoopTimer: Timer {
  /// The microseconds by which the timer may fire late. sd-event's default is a quarter of a second.
  private static let accuracy: UInt64 = 1

  var due: Instant? {
    didSet {
      guard due != oldValue else { return }
      if let due { sd_event_source_set_time(source?.handle, UInt64(clamping: due.microseconds)) }
      sd_event_source_set_enabled(source?.handle, Int32(due == nil ? SD_EVENT_OFF : SD_EVENT_ONESHOT))
    }
  }
  private var source: EventSource?

  init(on loop: EventLoop, _ handler: @escaping () -> Void) throws(SystemError) {
    let fire = { [unowned self] (_: UnsafeRawPointer?) in
      due = nil
      handler()
    }
    source = try EventSource("create a timer", fire) { source, context in
      sd_event_add_time(
        loop.handle, &source, CLOCK_MONOTONIC, .max, Self.accuracy,
        { _, _, context in EventSource.fire(context) },
        context)
    }
  }
}
