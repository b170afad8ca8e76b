import Gestures
import Lights
import Text

extension Binding {
  /// A description of the gesture and its action, as `gestured check` prints it.
  package var explanation: String {
    let reach = self.reach.moment == .lifted ? "on lifting after" : "at"
    let trigger: String? =
      switch kind {
      case .swipe: "\(reach) \(swipeDistance.plain) mm"
      case .pinch, .rotate: hasReach ? "\(reach) \(self.reach.distance.plain) mm" : nil
      case .longPress(let duration): "after \(duration.inMilliseconds) ms"
      case .drag: needsRest ? "after \(rest.inMilliseconds) ms at rest" : nil
      case .tap, .edge: nil
      }
    return "\(summary): " + ([effect, trigger, scope.explanation].compactMap { $0 }).joined(separator: ", ")
  }

  /// The name of the desktop's swipe that uses the same fingers and axis, if any. The name suits every
  /// desktop, because the service does not know which one runs.
  package var desktopSwipe: String? {
    guard (3...4).contains(fingers), let axis = takenSwipeAxis else { return nil }
    return "the desktop's own \(axis.rawValue) \(fingers == 3 ? "three" : "four")-finger swipe"
  }

  /// Whether the binding uses the default brightness drag. Users install gestured for that gesture, so it
  /// gets no warning about the desktop's swipe.
  package var isUsualDimmer: Bool { fingers == Self.dimmer.fingers && kind == Self.dimmer.kind }

  private var effect: String {
    let name = action.name.word
    let every = { (distance: Double?) in distance.map { ", every \($0.plain) mm" } ?? "" }
    switch action {
    case .dim where !kind.isContinuous:
      let fallback = action.name == .volume ? ", or by one key press with no agent" : ""
      return "\(name) \(step < 0 ? "down" : "up") by \(abs(step).plain)%" + fallback
    case .dim:
      let travel = action.span?.travel.map { "\($0.plain) mm" }
      return "\(name) rises going \(ways.forwards), across its range in "
        + (travel ?? "\(Action.Span.padTravel.plain) mm on a touchpad")
    case .toggle(let toggling):
      let off = toggling.sides.off.map { "\($0.plain)%" } ?? "its minimum"
      let on = toggling.sides.on.map { "\($0.plain)%" } ?? "its previous level"
      return "\(name) \(toggling.light.kind.rawValue) between \(off) and \(on)"
    case .command(let repeatDistance):
      return "\(name): runs the program that your own file gives it" + every(repeatDistance)
    case .desktop(let named, let repeatDistance):
      let opposite = kind.isContinuous && (!kind.isOneWay || repeatDistance != nil) ? named.opposite : nil
      return name
        + (opposite.map { " going \(ways.forwards) and \($0.rawValue) going \(ways.backwards)" } ?? "")
        + every(repeatDistance)
    case .keys(let chords):
      let isOneWay = chords.reverse != nil || chords.repeatDistance != nil
      return "\(name) \(chords.forward.text)" + (isOneWay ? " going \(ways.forwards)" : "")
        + (chords.reverse.map { " and \($0.text) going \(ways.backwards)" } ?? "")
        + every(chords.repeatDistance) + (chords.held.map { ", holding \($0.text)" } ?? "")
    }
  }

  private var ways: (forwards: String, backwards: String) {
    let (first, second) =
      switch kind {
      case .pinch(let sense): sense == .in ? ("in", "out") : ("out", "in")
      case .rotate(let sense):
        sense == .counterclockwise ? ("counterclockwise", "clockwise") : ("clockwise", "counterclockwise")
      case .edge(let edge, let axis) where axis == edge.inward.axis: ("inwards", "back")
      default: kind.axis == .horizontal ? ("right", "left") : ("up", "down")
      }
    return isInverted ? (second, first) : (first, second)
  }
}

extension LightSettings {
  /// A description of the light and its range, as `gestured check` prints it.
  package var explanation: String {
    let range = "\(kind.rawValue): \(minimum.plain)% to \(maximum.plain)%"
    guard kind != .volume else { return range }
    return
      "\(range), device \(devices.isEmpty ? "auto" : devices.joined(separator: " and ")), curve \(curve.rawValue)"
      + (screens == .auto ? "" : ", screens \(screens.rawValue)")
  }
}
