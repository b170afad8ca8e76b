/// The part of a gesture that an event reports.
public enum Phase: String, Sendable {
  case began, changed, ended, cancelled
}

/// One event of a gesture. The fields of its value can be read directly, as in `event.translation`.
@dynamicMemberLookup
public struct GestureEvent<Value: Sendable>: Sendable {
  /// The part of the gesture that this is. A one-shot gesture has only `ended`.
  public let phase: Phase
  /// When the fingers did it, which is in the past if the gesture had to wait.
  public let time: Instant
  /// What the recognizer measured. A cancellation repeats the last value.
  public let value: Value

  /// Creates an event, as for a test of a listener.
  public init(phase: Phase, time: Instant, value: Value) {
    self.phase = phase
    self.time = time
    self.value = value
  }

  /// A field of ``value``.
  public subscript<Field>(dynamicMember field: KeyPath<Value, Field>) -> Field { value[keyPath: field] }

  /// The same event with another value, so that the streams of different gestures can be merged.
  public func map<Other>(_ transform: (Value) -> Other) -> GestureEvent<Other> {
    GestureEvent<Other>(phase: phase, time: time, value: transform(value))
  }
}

extension GestureEvent: Equatable where Value: Equatable {}
