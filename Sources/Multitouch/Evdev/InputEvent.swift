import CEventCodes
import Gestures

/// One evdev event, laid out like the kernel's `input_event` so that whole buffers can be read and written.
@usableFromInline
package struct InputEvent: Equatable, Sendable {
  private var seconds: Int
  private var microseconds: Int
  @usableFromInline var rawType: UInt16
  @usableFromInline var rawCode: UInt16
  package var value: Int32

  package init(at time: Instant, _ type: EventCode, _ code: EventCode, _ value: Int32) {
    seconds = Int(truncatingIfNeeded: time.microseconds / 1_000_000)
    microseconds = Int(time.microseconds % 1_000_000)
    rawType = UInt16(truncatingIfNeeded: type)
    rawCode = UInt16(truncatingIfNeeded: code)
    self.value = value
  }

  /// Returns a `SYN_REPORT`, the event that ends a frame.
  package static func report(at time: Instant) -> InputEvent {
    InputEvent(at: time, EV_SYN, SYN_REPORT, 0)
  }

  // These are read for every event, in other modules too, where a call would cost more than the conversion.
  @inlinable package var type: Int32 { Int32(rawType) }
  @inlinable package var code: Int32 { Int32(rawCode) }
  package var time: Instant { Instant(microseconds: Int64(seconds) &* 1_000_000 &+ Int64(microseconds)) }
  package var isReport: Bool { type == EV_SYN && code == SYN_REPORT }
  /// Whether this is `MSC_TIMESTAMP`, the time of a frame on the device's own clock.
  package var isTimestamp: Bool { type == EV_MSC && code == MSC_TIMESTAMP }
}
