/// A value that examines the touches on a surface and recognizes one kind of gesture.
///
/// A recognizer only proposes what its gesture should do. The ``Arbiter`` calls the recognizer's methods and
/// decides. It replaces the recognizer with a fresh copy after each touch, so there is nothing to reset.
public protocol Recognizer: Sendable {
  /// The value that the gesture's events carry, such as a drag's translation.
  associatedtype Value: Sendable

  /// Examines the touches before the gesture has begun. The arbiter calls this for each frame, and at a
  /// deadline that the recognizer asked for.
  mutating func recognize(_ touches: Touches) -> Proposal<Value>

  /// Examines the touches after the gesture has begun, for each frame and deadline. The default
  /// implementation calls ``recognize(_:)``.
  mutating func track(_ touches: Touches) -> Proposal<Value>

  /// Returns the relation that every recognizer of this type has to `other`. The default is no relation.
  func relation(to other: any Recognizer) -> Relation.Kind?
}

extension Recognizer {
  /// Calls ``recognize(_:)``, so that an active gesture is handled like an undecided one.
  public mutating func track(_ touches: Touches) -> Proposal<Value> { recognize(touches) }

  /// Declares no relation.
  public func relation(to other: any Recognizer) -> Relation.Kind? { nil }
}

/// What a recognizer asks of the arbiter.
public enum Proposal<Value: Sendable>: Sendable {
  /// Leave the gesture as it is, and ask again at the next frame.
  case wait
  /// Leave the gesture as it is, and ask again only when the number of fingers changes. Frames in which the
  /// fingers only move then cost this gesture nothing.
  case waitForLandingOrLift
  /// Leave the gesture as it is, and ask again at this later time if no frame comes first. This also keeps
  /// the gesture undecided while no finger is down, which a double tap needs.
  case waitUntil(Instant)
  /// Begin the gesture with this value or, if it has begun, report the value as a change.
  case update(Value)
  /// End the gesture with this value. A gesture that has not begun emits only the `ended` event.
  case finish(Value)
  /// Fail the gesture or, if it has begun, cancel it.
  case fail(FailureReason)
}

/// The state of a gesture during the current touch. A gesture never returns to an earlier state before the
/// fingers lift.
public enum GestureState: String, Sendable {
  /// The gesture is not examining any touch.
  case idle
  /// The gesture is examining a touch, and has not recognized it yet.
  case possible
  /// The gesture has recognized the touch, but another gesture must fail before it may begin.
  case waiting
  /// The gesture has begun, and follows the fingers.
  case active
  /// The gesture has been completed.
  case ended
  /// The gesture was stopped after it had sent its `began` event.
  case cancelled
  /// The gesture was stopped before it sent any event.
  case failed

  var isUndecided: Bool { self == .possible || self == .waiting }
  var isLive: Bool { isUndecided || self == .active }
}
