import Gestures
import Text

extension Binding {
  /// A warning about a binding. The text completes a sentence that starts with the binding's name.
  struct Warning {
    let text: String
    var conflict: Conflict?
  }

  /// Returns warnings about the ordinary input that the binding takes or delays, and about what the binding
  /// cannot do.
  func costs(suppress: Bool) -> [Warning] {
    let swipe =
      isUsualDimmer ? nil : desktopSwipe.map { Warning(text: "takes \($0)", conflict: .desktopSwipe) }
    guard !suppress else {
      return [sideEffect.map { Warning(text: $0, conflict: conflict) }, swipe].compactMap { $0 }
    }
    guard !isReportedByLibinput else { return [] }
    return [
      Warning(
        text:
          "cannot work on a touchpad with suppress = false, because libinput reports no \(summary); remove that setting"
      )
    ]
  }

  /// Whether libinput's touchpad gestures (swipe, pinch and hold) can report this binding's gesture.
  package var isReportedByLibinput: Bool {
    switch kind {
    case .tap, .edge: false
    // libinput reports a rest and the swipe that follows it as two touches.
    case .swipe, .drag: fingers >= 3 && !needsRest
    case .longPress, .pinch, .rotate: true
    }
  }

  /// The conflict that `sideEffect` describes, if it is one that has a name.
  private var conflict: Conflict? {
    switch kind {
    case .edge: .edge
    case .drag where fingers == 2 && !needsRest: .scrolling
    default: nil
    }
  }

  /// The ordinary input, such as clicks or scrolling, that this binding takes or delays, or nil if it affects
  /// none.
  private var sideEffect: String? {
    let motion = fingers == 1 ? "pointer motion" : "two-finger scrolling"
    let click = ["a left click", "a right click", "a middle click"].dropFirst(fingers - 1).first
    let limits = Thresholds()
    let start = "\(limits.strokeDistance.plain) to \(limits.certainDistance.plain) mm"
    let restingDistance = "\(Surface.Kind.touchpad.restingSlip.plain) mm"
    switch kind {
    case .tap(let count) where count > 1:
      return click.map {
        "delays every \(fingers)-finger tap (\($0)) by \(TapRecognizer.gap.inMilliseconds) ms"
      }
    case .tap where fingers == 3: return "takes the three-finger tap (a middle click), which pastes"
    case _ where fingers > 2: return nil
    case .tap:
      return
        "takes every \(summary) (\(click ?? "")), and holds back \(motion) for \(restingDistance) or \(TapRecognizer.duration.inMilliseconds) ms"
    case .longPress(let duration):
      return
        "holds back \(motion) for \(restingDistance) or \(duration.inMilliseconds) ms, and takes fingers that rest that long"
    case .swipe(let direction):
      return "takes brisk \(motion) \(direction.rawValue), holds back slow \(motion) that way for "
        + "\(SwipeRecognizer.distance.plain) mm or \(SwipeRecognizer.duration.inMilliseconds) ms, and the rest for \(start)"
    case .drag(let axis) where needsRest:
      return "takes \(axis.rawValue) \(motion) that follows a rest of \(rest.inMilliseconds) ms"
    case .drag(let axis): return "takes all \(axis.rawValue) \(motion), and holds back the rest for \(start)"
    case .pinch, .rotate:
      return
        "holds back \(motion) for \(Deformation.distance.plain) to \(Deformation.certainDistance.plain) mm, "
        + "and takes the \(kind.summary) from applications"
    case .edge(let edge, let axis):
      return
        "takes \(axis.rawValue) \(motion) that starts within \(EdgeDragRecognizer.defaultWidth.plain) mm of the "
        + "\(edge.rawValue) edge, and holds back the rest there for \(start); a palm can make it while you type"
    }
  }
}

extension Duration {
  var inMilliseconds: String { (seconds * 1000).rounded().plain }
}
