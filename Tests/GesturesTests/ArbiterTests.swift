import Gestures
import TestSupport
import Testing

@Test func aCycleIsRefusedByName() {
  let (a, b) = (Gesture("a", Scripted([])), Gesture("b", Scripted([])))
  #expect(throws: ArbiterError.cycle(["a", "b"])) {
    try Arbiter(
      on: surface, gestures: [a, b], relations: [Relation(a, .waitsFor, b), Relation(a, .goesBefore, b)])
  }
  #expect(throws: ArbiterError.gestureInUse("a")) { try Arbiter(on: surface, gestures: [a, a]) }
  #expect(throws: ArbiterError.unknownGesture("b")) {
    try Arbiter(on: surface, gestures: [a], relations: [Relation(a, .waitsFor, b)])
  }
}

@Test func aResultThatHadToWaitIsDeliveredWhole() throws {
  let trace = Trace()
  trace.add(Scripted([.finish, .fail]))
  trace.add(Scripted([.wait, .wait, .fail]))
  try Graph(waits: [[0, 1]]).arbiter(for: trace).play(touch(frames: 4))
  #expect(
    trace.notes(of: 0) == [
      .state(.possible), .state(.waiting), .state(.ended), .event(.ended, microseconds: 0), .state(.idle),
    ])
}

@Test func aTakeOverCancelsFirstAndSaysWhy() throws {
  let trace = Trace()
  trace.add(Scripted([.update]))
  trace.add(Scripted([.wait, .update, .finish]))
  var reasons: [String] = []
  trace.gestures[0].failures.sink { reasons.append($0.description) }
  try Graph(takeovers: [[1, 0]]).arbiter(for: trace).play(touch(frames: 4))
  #expect(trace.phases(of: 0) == [.began, .cancelled])
  #expect(trace.phases(of: 1) == [.began, .ended])
  #expect(reasons == ["the touch went to g1"])
}

@Test func nobodyWaitsLongerThanTheLimit() throws {
  let (waiter, blocker) = (Gesture("waiter", Scripted([.update])), Gesture("blocker", Scripted([])))
  let arbiter = try Arbiter(
    on: surface, gestures: [waiter, blocker], relations: [Relation(waiter, .waitsFor, blocker)],
    longestWait: .seconds(1))
  arbiter.receive(touch(frames: 1)[0])
  #expect(arbiter.deadline == ms(1000))
  arbiter.advance(to: ms(1000))
  #expect([waiter.state, blocker.state] == [.active, .failed])
}

@Test func disablingCancelsAndSitsOut() throws {
  let trace = Trace()
  trace.add(Scripted([.update, .update]))
  let arbiter = try Graph().arbiter(for: trace)
  arbiter.receive(touch(frames: 1)[0])
  trace.gestures[0].isEnabled = false
  arbiter.play(touch(frames: 2, from: 10) + touch(frames: 2, from: 100))
  #expect(trace.phases(of: 0) == [.began, .cancelled])
}

@Test func aListenersInputWaitsItsTurn() throws {
  let gesture = Gesture("g", Scripted([.update]))
  let arbiter = try Arbiter(on: surface, gestures: [gesture])
  var phases: [Phase] = []
  gesture.on(.began) { _ in arbiter.interrupt() }
  gesture.events.sink { phases.append($0.phase) }
  arbiter.receive(touch(frames: 1)[0])
  #expect(phases == [.began, .cancelled])
}

@Test func nonsenseNeverTraps() throws {
  let trace = Trace()
  for fingers in [Int.min, 0, 2, .max] {
    let recognizers: [any Recognizer] = [
      DragRecognizer(fingers: fingers, acceptsLateFinger: true), PinchRecognizer(fingers: fingers),
      TapRecognizer(fingers: fingers, count: fingers),
      LongPressRecognizer(fingers: fingers, duration: .seconds(Int64.max)),
    ]
    for recognizer in recognizers { trace.add(recognizer) }
  }
  let values = [0, .nan, .infinity, -1e308, 1e150, 5]
  let frames = [Int64.min, 5, -7, 100, .max, 0].map { time in
    Frame(
      at: Instant(microseconds: time), contacts: values.map { Contact(id: Int(time % 2), x: $0, y: -$0) },
      unlocatedFingers: Int(time))
  }
  trace.origin = .zero
  try Graph().arbiter(for: trace).play(frames + [Frame(at: .zero)])
  #expect(trace.gestures.allSatisfy { $0.state == .idle })
}
