import Synchronization

extension Publisher {
  /// Returns the future events as an asynchronous sequence, for one `for try await` loop in any task.
  ///
  /// At most `capacity` events are buffered. A slow loop misses `changed` events, but never a begin or an
  /// end.
  public func values<Value>(capacity: Int = 64) -> EventSequence<Value> where Output == GestureEvent<Value> {
    let buffer = EventBuffer<Value>(capacity: Swift.max(capacity, 2))
    let feed = EventFeed(buffer)
    feed.subscription = sink { feed.send($0) }
    return EventSequence(buffer)
  }
}

/// Gesture events as an asynchronous sequence, which ends when its task is cancelled or its gestures are
/// released.
public final class EventSequence<Value: Sendable>: AsyncSequence, AsyncIteratorProtocol, Sendable {
  private let buffer: EventBuffer<Value>

  fileprivate init(_ buffer: EventBuffer<Value>) { self.buffer = buffer }

  deinit { buffer.close() }

  /// Returns the sequence itself, so each event is delivered only once, however many iterators there are.
  public func makeAsyncIterator() -> EventSequence { self }

  /// Waits for the next event, and returns nil when the sequence has ended.
  ///
  /// - Throws: ``EventOverflow`` after the last buffered event, if begins and ends alone overfilled the buffer.
  public func next() async throws -> GestureEvent<Value>? { try await buffer.next() }
}

/// The error that ends an ``EventSequence`` whose reader fell so far behind that a begin or an end did not
/// fit in the buffer. Read the events sooner, or raise the capacity.
public struct EventOverflow: Error, Equatable {}

/// The listener that copies a publisher's events into an `EventBuffer`. Only this object may cancel the
/// subscription, because it runs on the publisher's thread and the buffer's reader does not.
private final class EventFeed<Value: Sendable> {
  private let buffer: EventBuffer<Value>
  var subscription: Subscription?

  init(_ buffer: EventBuffer<Value>) { self.buffer = buffer }

  deinit { buffer.close() }

  func send(_ event: GestureEvent<Value>) {
    if !buffer.append(event) { subscription?.cancel() }
  }
}

/// A bounded queue that carries gesture events from the publisher's thread to an asynchronous reader.
private final class EventBuffer<Value: Sendable>: Sendable {
  /// The buffer's contents and waiting readers, which the mutex guards.
  private struct State {
    var events: [GestureEvent<Value>] = []
    var waiters: [CheckedContinuation<Void, Never>] = []
    var isClosed = false
    var hasOverflowed = false
  }

  private let capacity: Int
  private let state = Mutex(State())

  init(capacity: Int) { self.capacity = capacity }

  /// Adds an event to the buffer. Returns false if the buffer is closed, so that no more events need be sent.
  func append(_ event: GestureEvent<Value>) -> Bool {
    change { state in
      guard !state.isClosed else { return }
      // An event's value is a total and not an increment, so the oldest `changed` event can be dropped
      // safely.
      if state.events.count == capacity, let stale = state.events.firstIndex(where: { $0.phase == .changed })
      {
        state.events.remove(at: stale)
      }
      if state.events.count < capacity {
        state.events.append(event)
      } else if event.phase != .changed {
        state.isClosed = true
        state.hasOverflowed = true
      }
    }
    return state.withLock { !$0.isClosed }
  }

  func close() { change { $0.isClosed = true } }

  func next() async throws -> GestureEvent<Value>? {
    while true {
      let (event, isClosed, hasOverflowed) = state.withLock {
        ($0.events.isEmpty ? nil : $0.events.removeFirst(), $0.isClosed, $0.hasOverflowed)
      }
      if let event { return event }
      if hasOverflowed { throw EventOverflow() }
      if isClosed { return nil }
      await withTaskCancellationHandler(operation: sleep, onCancel: close)
    }
  }

  private func sleep() async {
    await withCheckedContinuation { waiter in
      state.withLock {
        if $0.events.isEmpty, !$0.isClosed { $0.waiters.append(waiter) } else { waiter.resume() }
      }
    }
  }

  private func change(_ edit: (inout State) -> Void) {
    let waiters = state.withLock { state in
      edit(&state)
      defer { state.waiters = [] }
      return state.waiters
    }
    for waiter in waiters { waiter.resume() }
  }
}
