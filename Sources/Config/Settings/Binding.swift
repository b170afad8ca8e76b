import Gestures
import Lights

/// A `[gesture.NAME]` table: a gesture and what it does.
package struct Binding: Equatable, Sendable {
  /// A relation that this binding declares to another gesture, such as `waits_for`.
  package struct Link: Equatable, Sendable {
    package var kind: Relation.Kind
    package var other: String
  }

  package var name: String
  package var isEnabled = true
  package var fingers: Int
  package var kind: GestureKind
  package var action: Action
  /// Whether the action's direction is reversed, so that backward movement counts as forward.
  package var isInverted = false
  /// How far the fingers must move before the action fires. It applies to a swipe, and to a pinch or a
  /// rotation for which `hasReach` is true.
  package var reach = Reach()
  /// How long a drag's fingers must rest before they move. It is zero for every other kind of gesture.
  package var rest = Duration.zero
  package var links: [Link] = []
  package var scope = Scope()
  /// Whether a personal file created or changed this binding.
  package internal(set) var isPersonal = false

  static let dimmer = Binding(
    name: "brightness", fingers: 3, kind: .drag(.vertical),
    action: .dim(Action.Dimming(light: LightSettings(.backlight))))

  package var summary: String { "\(fingers)-finger \(kind.summary)" + (needsRest ? " after a rest" : "") }

  /// Whether this binding presses keys only for a user whom an administrator has allowed. That holds for every key
  /// that the system's file does not itself ask for, and so also for a shortcut that the user's agent chose.
  package var needsConsent: Bool { isPersonal || action.chords == nil }

  package var needsRest: Bool { rest > .zero }

  /// The axis of the desktop's swipe that this binding takes, or nil if a swipe of its fingers still reaches the
  /// desktop.
  package var takenSwipeAxis: Axis? {
    if case .edge = kind { return nil }
    return needsRest ? nil : kind.axis
  }

  /// The signed percentage of the range by which a one-shot gesture changes a level.
  package var step: Double {
    let isDownward = kind == .swipe(.down) || kind == .swipe(.left)
    // A volume key moves 5% on Plasma, and 6% on GNOME.
    let usual = action.name == .volume ? 5.0 : 10
    return (action.span?.step ?? (isDownward ? -usual : usual)) * (isInverted ? -1 : 1)
  }

  /// The distance in millimetres at which a swipe fires.
  var swipeDistance: Double { max(reach.distance, SwipeRecognizer.distance(fingers: fingers)) }

  /// Whether the action waits until the fingers have covered `reach`. An action that changes a level follows
  /// a pinch from its start instead.
  package var hasReach: Bool {
    switch kind {
    case .swipe: true
    case .pinch, .rotate: action.level == nil
    case .tap, .longPress, .drag, .edge: false
    }
  }

  /// Returns whether the gesture's events in `phase` are acted on and reported. A swipe claims the touch
  /// before the fingers have gone far enough, so only its end counts.
  package func reportsEvents(in phase: Phase) -> Bool {
    if case .swipe = kind { phase == .ended } else { true }
  }

  /// Returns whether one movement can match both bindings, while no relation says which of them wins.
  func isAmbiguous(with other: Binding) -> Bool {
    // A drag that needs a rest begins before its fingers move, so only another rest is like it, on either axis.
    let overlaps = needsRest || other.needsRest ? needsRest == other.needsRest : kind.overlaps(other.kind)
    return name != other.name && fingers == other.fingers && overlaps && !isLinked(to: other)
      && !waitsForLongerSwipe(other) && !other.waitsForLongerSwipe(self)
  }

  /// Returns whether `other` is the same swipe over a longer distance, so that this swipe fires only if the
  /// fingers stop short of that distance.
  func waitsForLongerSwipe(_ other: Binding) -> Bool {
    guard case .swipe = kind, kind == other.kind, fingers == other.fingers,
      swipeDistance < other.swipeDistance
    else { return false }
    return isLinked(to: other) ? other.isDeclared(before: self) : scope.only == other.scope.only
  }

  /// Whether either binding declares that this one goes first.
  func isDeclared(before other: Binding) -> Bool {
    links.contains(Link(kind: .goesBefore, other: other.name))
      || other.links.contains(Link(kind: .waitsFor, other: name))
  }

  /// Returns whether either binding declares a relation to the other.
  func isLinked(to other: Binding) -> Bool {
    links.contains { $0.other == other.name } || other.links.contains { $0.other == name }
  }
}
