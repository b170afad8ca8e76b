import Gestures
import TestSupport
import Testing

private let allowed: [GestureState: [GestureState]] = [
  .idle: [.possible], .possible: [.waiting, .active, .ended, .failed], .waiting: [.active, .ended, .failed],
  .active: [.ended, .cancelled], .ended: [.idle], .cancelled: [.idle], .failed: [.idle],
]

/// Plays frames and returns each broken invariant. `reached` collects the states that occurred.
private func violations(_ graph: Graph, _ trace: Trace, _ frames: [Frame], reached: inout Set<GestureState>)
  throws -> [String]
{
  let arbiter = try graph.arbiter(for: trace)
  let isLive = { (state: GestureState) in [.possible, .waiting, .active].contains(state) }
  let blockers = trace.gestures.map { gesture in
    arbiter.blockers(of: gesture).compactMap { blocker in trace.gestures.firstIndex { $0 === blocker } }
  }
  var found: [String] = []
  for frame in frames {
    arbiter.receive(frame)
    if let deadline = arbiter.deadline, deadline <= frame.time { found.append("a deadline in the past") }
    for (index, gesture) in trace.gestures.enumerated() where gesture.state == .waiting {
      if !blockers[index].contains(where: { isLive(trace.gestures[$0].state) }) {
        found.append("waiting for nobody")
      }
    }
  }
  arbiter.play([])
  if trace.gestures.contains(where: { $0.state != .idle }) { found.append("not idle at rest") }

  var states = trace.gestures.map { _ in GestureState.idle }
  var isOpen = trace.gestures.map { _ in false }
  for (index, note) in trace.notes {
    switch note {
    case .state(let state):
      if allowed[states[index]]?.contains(state) != true { found.append("\(states[index]) to \(state)") }
      let isBeginning = state == .active || state == .ended && states[index] != .active
      if isBeginning, blockers[index].contains(where: { ![.failed, .idle].contains(states[$0]) }) {
        found.append("began before its blocker failed")
      }
      for other in states.indices where isBeginning && other != index && isLive(states[other]) {
        if !graph.takeovers.contains([other, index]) { found.append("began before its victim stopped") }
        if states[other] == .active, !graph.takeovers.contains([index, other]) {
          found.append("active beside its preventer")
        }
      }
      states[index] = state
      reached.insert(state)
    case .event(let phase, _):
      if phase == .began ? isOpen[index] : phase != .ended && !isOpen[index] {
        found.append("\(phase) out of turn")
      }
      isOpen[index] = phase == .began || phase == .changed
    }
  }
  return found + (isOpen.contains(true) ? ["a begin without an end"] : [])
}

private func scripts(_ random: inout Seeded) -> [[Scripted.Move]] {
  (0..<3).map { _ in
    (0..<random.whole(1...7)).map { _ in random.pick(Scripted.Move.allCases + [.wait, .wait, .update]) }
  }
}

private func trace(of scripts: [[Scripted.Move]]) -> Trace {
  let trace = Trace()
  for script in scripts { trace.add(Scripted(script)) }
  return trace
}

@Test func everyRelationGraphOverThreeScriptedRecognizersKeepsTheInvariants() throws {
  #expect(Graph.all.count == 1600)
  var reached = Set<GestureState>()
  for (seed, graph) in Graph.all.enumerated() {
    var random = Seeded(seed)
    for _ in 0..<3 {
      let frames = touch(frames: random.whole(1...5)) + touch(frames: 3, from: random.pick([60, 500]))
      #expect(
        try violations(graph, trace(of: scripts(&random)), frames, reached: &reached) == [], "seed \(seed)")
    }
  }
  #expect(reached.count == 7)
}

@Test func everyRelationGraphOverThreeRealRecognizersKeepsTheInvariants() throws {
  var (reached, winners) = (Set<GestureState>(), Set<String>())
  for (seed, graph) in Graph.all.enumerated() {
    var random = Seeded(seed)
    let fingers = Array<Finger>.random(&random)
    let count = random.pick([1, 2, 3, min(fingers.count, 5)])
    let kinds: [any Recognizer] = [
      TapRecognizer(fingers: count), LongPressRecognizer(fingers: count),
      SwipeRecognizer(random.pick(Direction.allCases), fingers: count),
      DragRecognizer(fingers: count, acceptsLateFinger: random.chance(0.5)), PinchRecognizer(fingers: count),
      RotationRecognizer(fingers: count), EdgeDragRecognizer(along: .left, fingers: count),
    ]
    // An edge drag declares relations of its own, which must not run against the graph's.
    let chosen = (0..<3).map { index in
      random.pick(
        graph.waits.contains { $0[0] == index } || !graph.waits.isEmpty && index > 0
          ? kinds.dropLast() : kinds)
    }
    let trace = Trace()
    for recognizer in chosen { trace.add(recognizer) }
    #expect(try violations(graph, trace, fingers.frames, reached: &reached) == [], "seed \(seed)")
    winners.formUnion(
      chosen.indices.filter { trace.phases(of: $0).contains(.ended) }.map { "\(type(of: chosen[$0]))" })
  }
  #expect(reached.count == 7)
  #expect(winners.count == 7)
}

@Test func constructionThrowsExactlyForACycle() {
  for edges in Graph.edgeSets {
    let isBuilt = (try? Graph(waits: edges).arbiter(for: trace(of: [[], [], []]))) != nil
    #expect(isBuilt == Graph.acyclicSets.contains(edges))
  }
}

@Test func spellingClockAdvancesTimeShiftsAndBystandersChangeNothing() throws {
  for seed in 0..<400 {
    var random = Seeded(seed)
    let (graph, moves, length) = (random.pick(Graph.all), scripts(&random), random.whole(1...6))
    let plain = trace(of: moves)
    try graph.arbiter(for: plain).play(touch(frames: length))

    let varied = trace(of: moves)
    varied.origin = ms(1e9)
    let arbiter = try graph.arbiter(for: varied, isSpelledBackwards: true)
    for frame in touch(frames: length, from: 1e9) {
      arbiter.advance(to: frame.time + .milliseconds(-random.whole(0...9)))
      arbiter.receive(frame)
    }
    arbiter.play([])
    #expect(varied.text == plain.text, "seed \(seed)")

    let watched = trace(of: moves + [[.wait, .fail]])
    try Graph(waits: graph.waits + [[3, 0]], takeovers: graph.takeovers).arbiter(for: watched).play(
      touch(frames: length))
    #expect((0..<3).map(watched.notes) == (0..<3).map(plain.notes), "seed \(seed)")
  }
}

@Test func aUsedArbiterTreatsTheNextTouchAsANewOneWould() throws {
  for seed in 0..<200 {
    var random = Seeded(seed)
    let (graph, moves) = (random.pick(Graph.all), scripts(&random))
    let (fresh, used) = (trace(of: moves), trace(of: moves))
    try graph.arbiter(for: fresh).play(touch(frames: 4, from: 1000))
    let arbiter = try graph.arbiter(for: used)
    for frame in touch(frames: random.whole(1...5)).dropLast(random.whole(0...1)) { arbiter.receive(frame) }
    if random.chance(0.5) { arbiter.interrupt() } else { arbiter.play([Frame(at: ms(100))]) }
    let before = used.notes.count
    #expect(arbiter.deadline == nil)
    arbiter.play(touch(frames: 4, from: 1000))
    #expect(Array(used.text.dropFirst(before)) == fresh.text, "seed \(seed)")
  }
}
