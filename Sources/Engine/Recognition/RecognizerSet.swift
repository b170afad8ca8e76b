import Config
import Gestures

/// The arbiter for some bindings and the desktop, with the relations between them.
struct RecognizerSet {
  /// How long the desktop may wait for a gesture. Fingers may rest for any time before a drag, and the desktop loses
  /// nothing meanwhile.
  private static let longestWait = Duration.seconds(24 * 3600)

  /// The arbiter is nil only for a cycle of relations, which loading the config refuses. Every touch would then go to
  /// the desktop.
  let arbiter: Arbiter?
  let bound: [BoundGesture]
  let desktop: AnyGesture = Gesture("desktop", DesktopRecognizer())
  private let pinches: [BoundGesture]
  /// The gestures of `bound` alone, which are cheaper to go through in each frame.
  private let boundGestures: [AnyGesture]

  var gestures: [AnyGesture] { boundGestures + [desktop] }

  init(_ bindings: [Binding], on surface: Surface, locatedFingers: Int, _ thresholds: Thresholds) {
    let (bound, desktop) = (bindings.map { BoundGesture($0, among: bindings) }, desktop)
    let relations = bound.flatMap {
      $0.relations(among: bound) + [Relation(desktop, .waitsFor, $0.gesture)]
    }
    pinches = bound.filter { if case .pinch = $0.binding.kind { true } else { false } }
    var thresholds = thresholds
    thresholds.yieldsToSwipes = true
    thresholds.reopensStrokes = true
    thresholds.yieldsToScrolls =
      thresholds.straggler == .zero
      && bindings.allSatisfy { !$0.isDrag || $0.fingers <= max(locatedFingers, 2) }
    self.bound = bound
    boundGestures = bound.map(\.gesture)
    arbiter = try? Arbiter(
      on: surface, bound.map(\.gesture) + [desktop], relations, longestWait: Self.longestWait, thresholds)
  }

  var hasActiveGesture: Bool { boundGestures.contains { $0.state == .active } }

  func isPinchUndecided(fingers: Int) -> Bool {
    pinches.contains { $0.binding.fingers == fingers && $0.gesture.state == .possible }
  }

  /// Gives the chosen gestures another attempt, if they have failed, and makes the desktop wait for them.
  func reopen(where isChosen: (Binding) -> Bool) {
    var hasFailed = false
    for bound in bound where bound.gesture.state == .failed && bound.gesture.isEnabled {
      guard isChosen(bound.binding) else { continue }
      arbiter?.markForReopening(bound.gesture)
      hasFailed = true
    }
    guard hasFailed else { return }
    arbiter?.markForReopening(desktop)
    arbiter?.reopenMarkedGestures()
  }
}

extension Binding {
  var isDrag: Bool { if case .drag = kind { true } else { false } }
}
