import Config
import Gestures

/// The arbiter for some bindings and the desktop, with the relations between them.
struct RecognizerSet {
  /// Nil for relations that loading the config refuses. Every touch would go to the desktop.
  let arbiter: Arbiter?
  let bound: [BoundGesture]
  let desktop: AnyGesture
  /// The desktop's claim on a finger that joins a touch which it already has. It waits for the late
  /// recognizers, so that no swipe starts while they decide.
  let lateDesktops: [AnyGesture]

  var gestures: [AnyGesture] { bound.flatMap(\.gestures) + [desktop] + lateDesktops }

  init(_ bindings: [Binding], on surface: Surface, locatedFingers: Int, _ thresholds: Thresholds) {
    let bound = bindings.map { BoundGesture($0, among: bindings, locatedFingers: locatedFingers, thresholds) }
    var desktops: [AnyGesture] = [Gesture("desktop", DesktopRecognizer())]
    var relations = bound.flatMap { $0.relations(among: bound) }
    relations += bound.map { Relation(desktops[0], .waitsFor, $0.gesture) }
    for fingers in Set(bound.filter { $0.late != nil }.map(\.binding.fingers)).sorted() {
      let joined = Gesture("desktop (\(fingers) fingers)", DesktopRecognizer(fingers: fingers))
      relations += bound.filter { $0.binding.fingers == fingers }.compactMap(\.late).map {
        Relation(joined, .waitsFor, $0)
      }
      relations += desktops.map { Relation(joined, .simultaneousWith, $0) }
      desktops.append(joined)
    }
    let own = bound.flatMap(\.gestures)
    for gesture in own { relations += desktops.map { Relation(gesture, .takesOver, $0) } }
    self.bound = bound
    desktop = desktops[0]
    lateDesktops = Array(desktops.dropFirst())
    arbiter = try? Arbiter(on: surface, gestures: own + desktops, relations: relations)
  }

  /// Whether the desktop is waiting for a gesture to fail.
  var isDesktopWaiting: Bool { desktop.state == .waiting || lateDesktops.contains { $0.state == .waiting } }

  var hasActiveGesture: Bool { bound.contains { $0.gesture.state == .active || $0.late?.state == .active } }
}
