import Config
import Gestures

/// The arbiter for some bindings and the desktop, with the relations between them.
struct RecognizerSet {
  /// Resting fingers stay eligible however long they rest, and the desktop loses nothing by waiting for them.
  private static let longestWait = Duration.seconds(24 * 3600)

  /// Nil for relations that loading the config refuses. Every touch would go to the desktop.
  let arbiter: Arbiter?
  let bound: [BoundGesture]
  let desktop: AnyGesture = Gesture("desktop", DesktopRecognizer())
  /// For each number of fingers, its strokes and the desktop.
  private let strokes: [Int: [AnyGesture]]

  var gestures: [AnyGesture] { bound.map(\.gesture) + [desktop] }

  init(_ bindings: [Binding], on surface: Surface, locatedFingers: Int, _ thresholds: Thresholds) {
    let (bound, desktop) = (bindings.map { BoundGesture($0, among: bindings) }, desktop)
    let relations = bound.flatMap {
      $0.relations(among: bound) + [Relation(desktop, .waitsFor, $0.gesture)]
    }
    // A palm beside a scroll looks like one more finger, unless the device locates them all.
    let reopened = bound.filter { $0.binding.isStroke && $0.binding.fingers <= locatedFingers }
    var thresholds = thresholds
    thresholds.yieldsToSwipes = true
    thresholds.yieldsToScrolls =
      thresholds.straggler == .zero
      && !bindings.contains { $0.fingers > locatedFingers || $0.kind.isEdge && $0.fingers > 2 }
    self.bound = bound
    strokes = Dictionary(grouping: reopened, by: \.binding.fingers).mapValues {
      $0.map(\.gesture) + [desktop]
    }
    arbiter = try? Arbiter(
      on: surface, bound.map(\.gesture) + [desktop], relations, longestWait: Self.longestWait, thresholds)
  }

  var hasActiveGesture: Bool { bound.contains { $0.gesture.state == .active } }

  /// Gives the strokes of so many fingers another attempt, if one has failed, and makes the desktop wait for them.
  func reopenStrokes(of fingers: Int) {
    guard let gestures = strokes[fingers], gestures.contains(where: { $0.state == .failed && $0.isEnabled })
    else { return }
    arbiter?.reopen(gestures)
  }
}

extension Binding {
  /// Whether its fingers move as one, so that it is as clear after a late landing as after any.
  fileprivate var isStroke: Bool {
    switch kind {
    case .drag: fingers > 1
    case .swipe: fingers > 2
    case .tap, .longPress, .pinch, .rotate, .edge: false
    }
  }
}

extension GestureKind {
  fileprivate var isEdge: Bool { if case .edge = self { true } else { false } }
}
