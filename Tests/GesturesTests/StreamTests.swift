import Gestures
import Testing

private final class Token {}

@Test func streamsMergeFilterMapAndDetach() throws {
  let (a, b) = (
    Gesture("a", Scripted([.update, .update, .finish])), Gesture("b", Scripted([.wait, .finish]))
  )
  let arbiter = try Arbiter(on: surface, gestures: [a, b], relations: [Relation(a, .simultaneousWith, b)])
  var heard: [Int] = []
  weak var captured: Token?
  let subscription: Subscription
  do {
    let token = Token()
    captured = token
    subscription = Publisher.merge([a.events, b.events]).filter { $0.phase != .changed }.map(\.value).sink {
      [token] in
      withExtendedLifetime(token) {}
      heard.append($0)
    }
  }
  arbiter.play(touch(frames: 4))
  subscription.cancel()
  arbiter.play(touch(frames: 4, from: 100))
  #expect(heard == [1, 2, 3])
  #expect(captured == nil)
}

@Test func aListenerCancelledInMidDeliveryHearsNoMore() throws {
  let gesture = Gesture("g", Scripted([.finish]))
  var (second, calls): (Subscription?, Int) = (nil, 0)
  gesture.on(.ended) { _ in second?.cancel() }
  second = gesture.on(.ended) { _ in calls += 1 }
  try Arbiter(on: surface, gestures: [gesture]).play(touch(frames: 1))
  #expect(calls == 0)
}

/// The sequence of a gesture that is gone by the time anyone reads it.
private func sequence(of moves: [Scripted.Move], touches: Int, capacity: Int) throws -> EventSequence<Int> {
  let gesture = Gesture("g", Scripted(moves))
  let events = gesture.events.values(capacity: capacity)
  try Arbiter(on: surface, gestures: [gesture]).play(
    (0..<touches).flatMap { touch(frames: moves.count, from: Double($0) * 1000) })
  return events
}

@Test(.timeLimit(.minutes(1))) func aSlowReaderLosesOnlyChanges() async throws {
  var events: [GestureEvent<Int>] = []
  for try await event in try sequence(
    of: Array(repeating: .update, count: 30) + [.finish], touches: 2, capacity: 5)
  { events.append(event) }
  #expect(events.map(\.phase) == [.began, .ended, .began, .changed, .ended])
  #expect(events.map(\.value) == [1, 31, 1, 30, 31])
}

@Test(.timeLimit(.minutes(1))) func anOverflowOfEndsIsAnError() async throws {
  var count = 0
  await #expect(throws: EventOverflow.self) {
    for try await _ in try sequence(of: [.finish], touches: 5, capacity: 3) { count += 1 }
  }
  #expect(count == 3)
}

// On one actor, the test goes on only once the reader is waiting for its second event.
@Test(.timeLimit(.minutes(1))) @MainActor func cancellingTheTaskEndsTheLoopAndNotTheGesture() async throws {
  let gesture = Gesture("g", Scripted([.update, .update]))
  let arbiter = try Arbiter(on: surface, gestures: [gesture])
  let events = gesture.events.values()
  let (heard, tell) = AsyncStream.makeStream(of: Phase.self)
  let reader = Task {
    for try await event in events { tell.yield(event.phase) }
    tell.finish()
  }
  var phases = heard.makeAsyncIterator()
  arbiter.receive(touch(frames: 2)[0])
  #expect(await phases.next(isolation: #isolation) == .began)
  reader.cancel()
  try await reader.value
  arbiter.receive(touch(frames: 2)[1])
  #expect(await phases.next(isolation: #isolation) == nil && gesture.state == .active)
}

@Test func anEventClimbsTheChain() {
  var (consumed, observed, unhandled) = ([Int](), [Int](), [Int]())
  let top = Responder<Int>("top") {
    guard $0 < 100 else { return .passed }
    consumed.append($0)
    return .consumed
  }
  let bottom = Responder<Int>("bottom", next: top) { $0.isMultiple(of: 2) ? .transformed($0 * 10) : .passed }
  top.events.sink { observed.append($0) }
  bottom.unhandled.sink { unhandled.append($0) }
  #expect([1, 2, 50].map(bottom.send) == [true, true, false])
  #expect([consumed, observed, unhandled] == [[1, 20], [1, 20, 500], [500]])
}
