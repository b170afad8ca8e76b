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
  /// The swipe that the desktop gets as one of three fingers, or nil if four fingers reach it as they are.
  let fourFingerSwipe: Gesture<FourFingerSwipeRecognizer>?
  private let pinches: [BoundGesture]
  /// The gestures that can take a touch from the desktop, in the form that is cheapest to go through in each frame.
  private let claimants: [AnyGesture]

  var gestures: [AnyGesture] { claimants + [desktop] }

  init(
    _ bindings: [Binding], fourFingerAxes axes: Set<Axis>, on surface: Surface, locatedFingers: Int,
    _ thresholds: Thresholds
  ) {
    let (bound, desktop) = (bindings.map { BoundGesture($0, among: bindings) }, desktop)
    var relations = bound.flatMap {
      $0.relations(among: bound) + [Relation(desktop, .waitsFor, $0.gesture)]
    }
    let recognizer = FourFingerSwipeRecognizer(along: axes.count == 1 ? axes.first : nil)
    fourFingerSwipe = axes.isEmpty ? nil : Gesture("four fingers as three", recognizer)
    if let swipe = fourFingerSwipe {
      relations += bound.filter { $0.binding.fingers >= 4 }.map { Relation(swipe, .waitsFor, $0.gesture) }
      relations.append(Relation(desktop, .waitsFor, swipe))
    }
    pinches = bound.filter { if case .pinch = $0.binding.kind { true } else { false } }
    var thresholds = thresholds
    thresholds.yieldsToSwipes = true
    thresholds.reopensStrokes = true
    thresholds.yieldsToScrolls =
      thresholds.straggler == .zero
      && bindings.allSatisfy { !$0.isDrag || $0.fingers <= max(locatedFingers, 2) }
    self.bound = bound
    claimants = bound.map(\.gesture) + (fourFingerSwipe.map { [$0] } ?? [])
    arbiter = try? Arbiter(
      on: surface, claimants + [desktop], relations, longestWait: Self.longestWait, thresholds)
  }

  var hasActiveGesture: Bool { claimants.contains { $0.state == .active } }

  func isPinchUndecided(fingers: Int) -> Bool {
    pinches.contains { $0.binding.fingers == fingers && $0.gesture.state == .possible }
  }

  /// Gives the chosen gestures another attempt, if they have failed, and makes the desktop wait for them.
  func reopen(fourFingerSwipe isSwipeChosen: Bool, where isChosen: (Binding) -> Bool) {
    var hasFailed = false
    if isSwipeChosen, let fourFingerSwipe, fourFingerSwipe.state == .failed {
      arbiter?.markForReopening(fourFingerSwipe)
      hasFailed = true
    }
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
