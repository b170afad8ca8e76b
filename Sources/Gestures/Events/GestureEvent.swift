/// The stage of a gesture that an event reports.
public enum Phase: String, Sendable {
  case began, changed, ended, cancelled
}

/// One event of a gesture. The fields of its value can be read directly, as in `event.translation`.
@dynamicMemberLookup
public struct GestureEvent<Value: Sendable>: Sendable {
  /// The stage of the gesture that this event reports. A one-shot gesture has only `ended`.
  public let phase: Phase
  /// The time of the frame that caused the event. It lies in the past if the gesture had to wait for another
  /// gesture.
  public let time: Instant
  /// The value that the recognizer measured. A cancellation repeats the last value.
  public let value: Value

  /// Creates an event, for example to test a listener.
  public init(phase: Phase, time: Instant, value: Value) {
    self.phase = phase
    self.time = time
    self.value = value
  }

  /// Reads a field of ``value`` as if it were a field of the event.
  public subscript<Field>(dynamicMember field: KeyPath<Value, Field>) -> Field { value[keyPath: field] }

  /// Returns the same event with a transformed value, so that the streams of different gestures can be
  /// merged.
  public func map<Other>(_ transform: (Value) -> Other) -> GestureEvent<Other> {
    GestureEvent<Other>(phase: phase, time: time, value: transform(value))
  }
}

extension GestureEvent: Equatable where Value: Equatable {}
