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
  /// For each number of fingers, the drags that get more than one attempt in a touch, and the desktop.
  private let drags: [Int: [AnyGesture]]

  var gestures: [AnyGesture] { bound.map(\.gesture) + [desktop] }

  init(_ bindings: [Binding], on surface: Surface, locatedFingers: Int, _ thresholds: Thresholds) {
    let (bound, desktop) = (bindings.map { BoundGesture($0, among: bindings) }, desktop)
    let relations = bound.flatMap {
      $0.relations(among: bound) + [Relation(desktop, .waitsFor, $0.gesture)]
    }
    // A palm beside a scroll looks like one more finger, unless the device locates them all.
    func isReopened(_ binding: Binding) -> Bool {
      binding.isDrag && binding.fingers > 1 && binding.fingers <= locatedFingers
    }
    drags = Dictionary(grouping: bound.filter { isReopened($0.binding) }, by: \.binding.fingers).mapValues {
      $0.map(\.gesture) + [desktop]
    }
    var thresholds = thresholds
    thresholds.yieldsToSwipes = true
    thresholds.yieldsToScrolls =
      thresholds.straggler == .zero && bindings.allSatisfy { isReopened($0) || !$0.isDrag || $0.fingers < 3 }
    self.bound = bound
    arbiter = try? Arbiter(
      on: surface, bound.map(\.gesture) + [desktop], relations, longestWait: Self.longestWait, thresholds)
  }

  var hasActiveGesture: Bool { bound.contains { $0.gesture.state == .active } }

  /// Gives the drags of so many fingers another attempt, if one has failed, and makes the desktop wait for them.
  func reopenDrags(of fingers: Int) {
    guard let gestures = drags[fingers], gestures.contains(where: { $0.state == .failed && $0.isEnabled })
    else { return }
    arbiter?.reopen(gestures)
  }
}

extension Binding {
  fileprivate var isDrag: Bool { if case .drag = kind { true } else { false } }
}
