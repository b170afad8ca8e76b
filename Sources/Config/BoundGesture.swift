import Gestures

/// The recognizers that a binding stands for.
package struct BoundGesture {
  /// Events whose value is the millimetres covered since the begin.
  package typealias Events = Publisher<GestureEvent<Double>>

  package let binding: Binding
  package let gesture: AnyGesture
  /// A failed recognizer stays failed, so a second one catches a drag whose last finger comes late.
  package let late: AnyGesture?
  /// The events of both.
  package let events: Events

  package var gestures: [AnyGesture] { [gesture] + (late.map { [$0] } ?? []) }

  package init(_ binding: Binding, among bindings: [Binding], locatedFingers: Int, _ thresholds: Thresholds) {
    typealias Measured = (gesture: AnyGesture, events: Events)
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
    switch binding.kind {
    case .tap(let count): first = measured(TapRecognizer(fingers: fingers, count: count)) { _ in 0 }
    case .longPress(let duration):
      first = measured(LongPressRecognizer(fingers: fingers, duration: duration)) { _ in 0 }
    case .swipe(let direction):
      var recognizer = SwipeRecognizer(direction, fingers: fingers)
      recognizer.reach = binding.reach
      first = measured(recognizer) { _ in 0 }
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
    self.binding = binding
    self.gesture = first.gesture
    self.late = late?.gesture
    events = .merge([first, late].compactMap { $0?.events })
  }

  /// Throws if the bindings wait for each other in a cycle, by their links or by their recognizers' rules.
  static func checkRelations(of bindings: [Binding]) throws(ArbiterError) {
    let bound = bindings.map { BoundGesture($0, among: bindings, locatedFingers: .max, Thresholds()) }
    _ = try Arbiter(
      on: Surface(.touchpad, width: 1, height: 1), gestures: bound.flatMap(\.gestures),
      relations: bound.flatMap { $0.relations(among: bound) })
  }

  /// The relations that the binding's links declare.
  package func relations(among others: [BoundGesture]) -> [Relation] {
    binding.links.flatMap { link -> [Relation] in
      guard let other = others.first(where: { $0.binding.name == link.other }) else { return [] }
      guard link.kind == .waitsFor || link.kind == .goesBefore else {
        return gestures.flatMap { gesture in other.gestures.map { Relation(gesture, link.kind, $0) } }
      }
      // A late recognizer stays undecided under fewer fingers, so only its own like can wait for it.
      let (waiter, blocker) = link.kind == .waitsFor ? (self, other) : (other, self)
      var relations = waiter.gestures.map { Relation($0, .waitsFor, blocker.gesture) }
      if let late = waiter.late, let rival = blocker.late, waiter.binding.fingers == blocker.binding.fingers {
        relations.append(Relation(late, .waitsFor, rival))
      }
      return relations
    }
  }
}

extension Binding {
  fileprivate func isSimultaneous(with other: Binding) -> Bool {
    links.contains(Link(kind: .simultaneousWith, other: other.name))
  }
}
