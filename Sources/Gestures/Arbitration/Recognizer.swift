/// The rules of one gesture, as a value.
///
/// A recognizer only proposes. The ``Arbiter`` calls its hooks, decides, and replaces it with a fresh
/// copy after each attempt, so there is nothing to reset.
public protocol Recognizer: Sendable {
  /// What the gesture's events carry.
  associatedtype Value: Sendable

  /// Judges a frame, or a deadline that it asked for, before the gesture has begun.
  mutating func recognize(_ touches: Touches) -> Proposal<Value>

  /// Follows a frame or deadline after the gesture has begun. The default calls ``recognize(_:)``.
  mutating func track(_ touches: Touches) -> Proposal<Value>

  /// How every recognizer of this type relates to `other`. The default declares nothing.
  func relation(to other: any Recognizer) -> Relation.Kind?
}

extension Recognizer {
  /// Treats an active gesture like an undecided one.
  public mutating func track(_ touches: Touches) -> Proposal<Value> { recognize(touches) }

  /// Declares no relation.
  public func relation(to other: any Recognizer) -> Relation.Kind? { nil }
}

/// What a recognizer asks of the arbiter.
public enum Proposal<Value: Sendable>: Sendable {
  /// Nothing new.
  case wait
  /// Nothing new until the number of fingers changes. Frames of mere motion then cost this gesture nothing.
  case waitForLandingOrLift
  /// Nothing new, but ask again at this later time if no frame comes first. With no finger down, this
  /// keeps the attempt alive, as a double tap must.
  case waitUntil(Instant)
  /// Begin with this value, or change to it.
  case update(Value)
  /// End with this value. A gesture that has not begun emits only this end.
  case finish(Value)
  /// Give up. A gesture that has begun is cancelled.
  case fail(FailureReason)
}

/// Where a gesture stands in the current attempt. States only move forward until the fingers lift.
public enum GestureState: String, Sendable {
  /// Not taking part.
  case idle
  /// Undecided.
  case possible
  /// Ready, but another gesture must fail first.
  case waiting
  /// Begun.
  case active
  /// Completed.
  case ended
  /// Stopped after clients heard it begin.
  case cancelled
  /// Stopped before any client heard of it.
  case failed

  var isUndecided: Bool { self == .possible || self == .waiting }
  var isLive: Bool { isUndecided || self == .active }
}
