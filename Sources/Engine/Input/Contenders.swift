import Gestures

/// The arbiter for some bindings and the desktop, with the relations between them.
struct Contenders {
  /// A binding's recognizers.
  struct Entry {
    let binding: Binding
    let gesture: AnyGesture
    /// A failed recognizer stays failed, so a second one catches a drag whose last finger comes late.
    let late: AnyGesture?
    /// The events of both, each with the millimetres covered since the begin.
    let events: Publisher<GestureEvent<Double>>

    var gestures: [AnyGesture] { [gesture] + (late.map { [$0] } ?? []) }
  }

  /// Nil if there is a `fault`, which loading the config refuses. Every touch would go to the desktop.
  private(set) var arbiter: Arbiter?
  private(set) var fault: ArbiterError?
  let entries: [Entry]
  let desktop = Gesture("desktop", Desktop())
  /// The desktop's claim on a finger that joins a touch which it already has. It waits for the late
  /// recognizers, so that no swipe starts while they decide.
  private(set) var lateDesktops: [Gesture<Desktop>] = []

  var gestures: [AnyGesture] { entries.flatMap(\.gestures) + [desktop] + lateDesktops }

  init(
    _ bindings: [Binding], on surface: Surface, locating locatedFingers: Int,
    thresholds: Thresholds = Thresholds()
  ) {
    let entries = bindings.map { Entry($0, among: bindings, locating: locatedFingers, thresholds) }
    let bound = entries.flatMap(\.gestures)
    var relations = entries.flatMap { Self.declaredRelations(of: $0, among: entries) }
    relations += entries.map { [desktop] in Relation(desktop, .waitsFor, $0.gesture) }
    for fingers in Set(entries.filter { $0.late != nil }.map(\.binding.fingers)).sorted() {
      let joined = Gesture("desktop (\(fingers) fingers)", Desktop(fingers: fingers))
      relations += entries.filter { $0.binding.fingers == fingers }.compactMap(\.late).map {
        Relation(joined, .waitsFor, $0)
      }
      relations += ([desktop] + lateDesktops).map { Relation(joined, .simultaneousWith, $0) }
      lateDesktops.append(joined)
    }
    let desktops = [desktop] + lateDesktops
    for gesture in bound { relations += desktops.map { Relation(gesture, .takesOver, $0) } }
    self.entries = entries
    do { arbiter = try Arbiter(on: surface, gestures: bound + desktops, relations: relations) } catch {
      fault = error
    }
  }

  private static func declaredRelations(of entry: Entry, among entries: [Entry]) -> [Relation] {
    entry.binding.links.flatMap { link -> [Relation] in
      guard let other = entries.first(where: { $0.binding.name == link.other }) else { return [] }
      guard link.kind == .waitsFor || link.kind == .goesBefore else {
        return entry.gestures.flatMap { gesture in other.gestures.map { Relation(gesture, link.kind, $0) } }
      }
      // A late recognizer stays undecided under fewer fingers, so only its own like can wait for it.
      let (waiter, blocker) = link.kind == .waitsFor ? (entry, other) : (other, entry)
      var relations = waiter.gestures.map { Relation($0, .waitsFor, blocker.gesture) }
      if let late = waiter.late, let rival = blocker.late, waiter.binding.fingers == blocker.binding.fingers {
        relations.append(Relation(late, .waitsFor, rival))
      }
      return relations
    }
  }
}

extension Contenders.Entry {
  fileprivate init(
    _ binding: Binding, among bindings: [Binding], locating locatedFingers: Int, _ thresholds: Thresholds
  ) {
    typealias Measured = (gesture: AnyGesture, events: Publisher<GestureEvent<Double>>)
    func measured<R: Recognizer>(
      _ recognizer: R, suffix: String = "", _ distance: @escaping (R.Value) -> Double
    ) -> Measured {
      let gesture = Gesture(binding.name + suffix, recognizer)
      return (gesture, gesture.events.map { $0.map(distance) })
    }
    let fingers = binding.fingers
    // A pinch and a rotation that may overlap must not fail for being outweighed by each other.
    let isShared = bindings.contains { binding.isSimultaneous(with: $0) || $0.isSimultaneous(with: binding) }
    var late: Measured?
    let first: Measured
    switch binding.shape {
    case .tap(let count): first = measured(TapRecognizer(fingers: fingers, count: count)) { _ in 0 }
    case .longPress(let duration):
      first = measured(LongPressRecognizer(fingers: fingers, duration: duration)) { _ in 0 }
    case .swipe(let direction): first = measured(SwipeRecognizer(direction, fingers: fingers)) { _ in 0 }
    case .pinch(let sense):
      first = measured(PinchRecognizer(sense, fingers: fingers, toleratesRotation: isShared)) {
        sense == .in ? -$0.distance : $0.distance
      }
    case .rotate(let sense):
      first = measured(RotationRecognizer(sense, fingers: fingers, toleratesPinch: isShared)) {
        sense == .counterclockwise ? -$0.distance : $0.distance
      }
    case .edge(let edge, let axis) where axis == edge.inward.axis:
      first = measured(EdgeDragRecognizer(from: edge, fingers: fingers)) {
        $0.translation.dot(edge.inward.unit)
      }
    case .edge(let edge, let axis):
      first = measured(EdgeDragRecognizer(along: edge, fingers: fingers)) {
        $0.translation.dot(axis.increasing.unit)
      }
    case .drag(let axis):
      func drag(isLate: Bool) -> Measured {
        var recognizer = DragRecognizer(fingers: fingers, along: axis, acceptsLateFinger: isLate)
        recognizer.thresholds = thresholds
        return measured(recognizer, suffix: isLate ? " (late)" : "") {
          $0.translation.dot(axis.increasing.unit)
        }
      }
      first = drag(isLate: false)
      if fingers > 1, fingers <= locatedFingers { late = drag(isLate: true) }
    }
    self.init(
      binding: binding, gesture: first.gesture, late: late?.gesture,
      events: .merge([first, late].compactMap { $0?.events }))
  }
}

extension Binding {
  fileprivate func isSimultaneous(with other: Binding) -> Bool {
    links.contains(Link(kind: .simultaneousWith, other: other.name))
  }
}
