import Gestures

/// A binding from the config, with the recognizer that detects its gesture and that recognizer's events.
package struct BoundGesture {
  /// A stream of gesture events whose value is the millimetres covered. The first value of a pinch or a
  /// rotation includes the distance that recognition took.
  package typealias Events = Publisher<GestureEvent<Double>>

  package let binding: Binding
  package let gesture: AnyGesture
  package let events: Events

  package init(_ binding: Binding, among bindings: [Binding]) {
    /// A gesture, with its events converted to distances in millimetres.
    typealias Measured = (gesture: AnyGesture, events: Events)
    func measured<R: Recognizer>(_ recognizer: R, _ distance: @escaping (R.Value) -> Double) -> Measured {
      let gesture = Gesture(binding.name, recognizer)
      return (gesture, gesture.events.map { $0.map(distance) })
    }
    let fingers = binding.fingers
    // If a pinch and a rotation may happen together, neither may fail because the other's movement is larger.
    let isShared = bindings.contains { binding.isSimultaneous(with: $0) || $0.isSimultaneous(with: binding) }
    let first: Measured
    switch binding.kind {
    case .tap(let count): first = measured(TapRecognizer(fingers: fingers, count: count)) { _ in 0 }
    case .longPress(let duration):
      first = measured(LongPressRecognizer(fingers: fingers, duration: duration)) { _ in 0 }
    case .swipe(let direction):
      var recognizer = SwipeRecognizer(direction, fingers: fingers)
      recognizer.reach = binding.reach
      recognizer.hasShorterRival = bindings.contains { $0.waitsForLongerSwipe(binding) }
      first = measured(recognizer) { _ in 0 }
    case .pinch(let sense):
      var recognizer = PinchRecognizer(sense, fingers: fingers, toleratesRotation: isShared)
      recognizer.shape.countsHeadStart = true
      first = measured(recognizer) { sense == .in ? -$0.distance : $0.distance }
    case .rotate(let sense):
      var recognizer = RotationRecognizer(sense, fingers: fingers, toleratesPinch: isShared)
      recognizer.shape.countsHeadStart = true
      first = measured(recognizer) { sense == .counterclockwise ? -$0.distance : $0.distance }
    case .edge(let edge, let axis) where axis == edge.inward.axis:
      first = measured(EdgeDragRecognizer(from: edge, fingers: fingers)) {
        $0.translation.dot(edge.inward.unit)
      }
    case .edge(let edge, let axis):
      first = measured(EdgeDragRecognizer(along: edge, fingers: fingers)) {
        $0.translation.dot(axis.increasing.unit)
      }
    case .drag(let axis):
      first = measured(DragRecognizer(fingers: fingers, along: axis, afterRest: binding.rest)) {
        $0.translation.dot(axis.increasing.unit)
      }
    }
    self.binding = binding
    (gesture, events) = first
  }

  /// Throws if the bindings wait for each other in a cycle, by their links or by their recognizers' rules.
  static func checkRelations(of bindings: [Binding]) throws(ArbiterError) {
    let bound = bindings.map { BoundGesture($0, among: bindings) }
    _ = try Arbiter(
      on: Surface(.touchpad, width: 1, height: 1), gestures: bound.map(\.gesture),
      relations: bound.flatMap { $0.relations(among: bound) })
  }

  /// Returns the relations that the binding's links declare, and those that make it wait for longer swipes. A
  /// binding with `only_in` also goes before any binding for the same movement that has no `only_in`, or that
  /// comes later in the file.
  package func relations(among others: [BoundGesture]) -> [Relation] {
    let longer = others.filter { binding.waitsForLongerSwipe($0.binding) }
    let declared =
      binding.links.compactMap { link in
        others.first { $0.binding.name == link.other }.map { Relation(gesture, link.kind, $0.gesture) }
      } + longer.map { Relation(gesture, .waitsFor, $0.gesture) }
    guard !binding.scope.only.isEmpty, let own = others.firstIndex(where: { $0.gesture === gesture }) else {
      return declared
    }
    let outranked = others.enumerated().filter {
      binding.isAmbiguous(with: $0.element.binding)
        && ($0.offset > own || $0.element.binding.scope.only.isEmpty)
    }
    return declared + outranked.map { Relation(gesture, .goesBefore, $0.element.gesture) }
  }
}

extension Binding {
  fileprivate func isSimultaneous(with other: Binding) -> Bool {
    links.contains(Link(kind: .simultaneousWith, other: other.name))
  }
}
