import Gestures
import Lights

/// A `[gesture.NAME]` table: a gesture and what it does.
package struct Binding: Equatable, Sendable {
  package struct Link: Equatable, Sendable {
    package var kind: Relation.Kind
    package var other: String
  }

  package var name: String
  package var isEnabled = true
  package var fingers: Int
  package var kind: GestureKind
  package var action: Action
  /// Whether the gesture's backwards counts as forwards.
  package var isInverted = false
  /// For a swipe, and for a pinch or a rotation that `hasReach`.
  package var reach = Reach()
  package var links: [Link] = []
  package var scope = Scope()
  /// Whether a personal file made or changed it. Then it must never press a key, whatever its action.
  package internal(set) var isPersonal = false

  static let dimmer = Binding(
    name: "brightness", fingers: 3, kind: .drag(.vertical),
    action: .dim(Action.Dimming(light: LightSettings(.backlight))))

  package var summary: String { "\(fingers)-finger \(kind.summary)" }

  /// The signed percentage of its range by which a one-shot gesture moves a level.
  package var step: Double {
    let isDownward = kind == .swipe(.down) || kind == .swipe(.left)
    // A volume key moves 5% on Plasma, and 6% on GNOME.
    let usual = action.name == .volume ? 5.0 : 10
    return (action.span?.step ?? (isDownward ? -usual : usual)) * (isInverted ? -1 : 1)
  }

  /// Millimetres at which a swipe fires.
  var swipeDistance: Double { max(reach.distance, SwipeRecognizer.distance(fingers: fingers)) }

  /// Whether the action waits until the fingers have their `reach`. A level follows a pinch from its begin.
  package var hasReach: Bool {
    switch (kind, action) {
    case (.swipe, _), (.pinch, .keys), (.pinch, .command), (.rotate, .keys), (.rotate, .command): true
    default: false
    }
  }

  /// Whether anyone hears of an event. A swipe takes the touch before it has gone far enough, and is nothing
  /// until it has.
  package func reportsEvents(in phase: Phase) -> Bool {
    if case .swipe = kind { phase == .ended } else { true }
  }

  /// Whether one movement can be both, and neither says how it stands to the other.
  func isAmbiguous(with other: Binding) -> Bool {
    name != other.name && fingers == other.fingers && kind.overlaps(other.kind) && !isLinked(to: other)
      && !waitsForLongerSwipe(other) && !other.waitsForLongerSwipe(self)
  }

  /// Whether `other` is the same swipe over a longer distance, and this one fires only if the fingers stop short of it.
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

  /// Whether either binding declares how it stands to the other.
  func isLinked(to other: Binding) -> Bool {
    links.contains { $0.other == other.name } || other.links.contains { $0.other == name }
  }
}
