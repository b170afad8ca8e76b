/// What a gesture gets in the way of. A problem carries it so that the settings window can explain the problem, and
/// offer a way out, without reading its message.
package enum Conflict: Equatable, Sendable {
  /// The two named gestures need the same movement.
  case gestures(String, String)
  /// The gesture takes a swipe that desktops use.
  case desktopSwipe
  /// The gesture takes two-finger scrolling along one axis.
  case scrolling
  /// The gesture starts at an edge, where a palm can make it.
  case edge

  /// The word for the conflict in JSON.
  package var name: String {
    switch self {
    case .gestures: "gesture"
    case .desktopSwipe: "desktop-swipe"
    case .scrolling: "scrolling"
    case .edge: "edge"
    }
  }
}
