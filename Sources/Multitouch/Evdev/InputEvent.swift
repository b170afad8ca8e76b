import Gestures

/// One evdev event, laid out like the kernel's `input_event` so that whole buffers can be read and written.
package struct InputEvent: Equatable, Sendable {
  private var seconds: Int
  private var microseconds: Int
  package var type: UInt16
  package var code: UInt16
  package var value: Int32

  package init(at time: Instant, _ type: UInt16, _ code: UInt16, _ value: Int32) {
    seconds = Int(truncatingIfNeeded: time.microseconds / 1_000_000)
    microseconds = Int(time.microseconds % 1_000_000)
    self.type = type
    self.code = code
    self.value = value
  }

  /// The event that closes a frame.
  package static func report(at time: Instant) -> InputEvent {
    InputEvent(at: time, EventType.sync, Sync.report, 0)
  }

  package var time: Instant { Instant(microseconds: Int64(seconds) &* 1_000_000 &+ Int64(microseconds)) }
  package var isReport: Bool { type == EventType.sync && code == Sync.report }
  /// Whether this is `MSC_TIMESTAMP`, the time of a frame on the device's own clock.
  package var isTimestamp: Bool { type == EventType.misc && code == 0x05 }
}
