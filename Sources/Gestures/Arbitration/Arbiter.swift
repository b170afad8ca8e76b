/// Decides which gestures the touches on one surface belong to.
///
/// It is deterministic, and has no clock: give it each ``Frame``, and call ``advance(to:)`` when its
/// ``deadline`` comes first. Listeners run after each step has settled. An input that a listener gives is
/// queued until then. An arbiter and its gestures belong to one thread or actor.
public final class Arbiter {
  private enum Input {
    case frame(Frame)
    case time(Instant)
    case interruption
  }

  private var arena: Arena
  private var touches: Touches
  private var deferred: [Input] = []
  private var isBusy = false

  /// When ``advance(to:)`` must next be called if no frame arrives; nil at rest.
  public var deadline: Instant? { arena.deadline }

  /// Builds an arbiter. Where gestures are ready at the same instant, the one listed first wins.
  ///
  /// A gesture that keeps another waiting for `longestWait` fails, whatever its recognizer says.
  public init(
    on surface: Surface, gestures: [AnyGesture], relations: [Relation] = [],
    longestWait: Duration = .seconds(10)
  ) throws(ArbiterError) {
    for (index, gesture) in gestures.enumerated()
    where gesture.arbiter != nil || gestures[..<index].contains(where: { $0 === gesture }) {
      throw .gestureInUse(gesture.name)
    }
    touches = Touches(on: surface)
    arena = Arena(gestures, try RelationGraph(gestures, relations), longestWait: longestWait)
    for gesture in gestures { gesture.arbiter = self }
  }

  /// Takes one hardware report, after any deadline up to its time. Time never runs backwards: an early
  /// frame counts as happening now.
  public func receive(_ frame: Frame) { accept(.frame(frame)) }

  /// Fires every deadline up to `time`, each at its own instant.
  public func advance(to time: Instant) { accept(.time(time)) }

  /// Cancels what is active and fails what is undecided, for lost input or shutdown. Fingers in the next
  /// frame count as new.
  public func interrupt() { accept(.interruption) }

  /// The gestures that `gesture` waits for.
  package func blockers(of gesture: AnyGesture) -> [AnyGesture] { arena.blockers(of: gesture) }

  private func accept(_ input: Input) {
    guard !isBusy else { return deferred.append(input) }
    isBusy = true
    perform(input)
    while !deferred.isEmpty { perform(deferred.removeFirst()) }
    isBusy = false
  }

  private func perform(_ input: Input) {
    switch input {
    case .time(let time):
      fireDeadlines(upTo: time)
      touches.rest(until: time)
    case .frame(let frame):
      fireDeadlines(upTo: frame.time)
      touches.update(with: frame)
      if touches.count > 0, touches.previousCount == 0 { arena.open() }
      arena.step(touches, isDeadline: false)
      conclude()
    case .interruption:
      touches.update(with: Frame(at: touches.time))
      arena.abandon(at: touches.time)
      conclude()
    }
  }

  private func fireDeadlines(upTo time: Instant) {
    while let due = deadline, due <= time {
      touches.rest(until: due)
      arena.step(touches, isDeadline: true)
      conclude()
    }
  }

  /// Notices are read one by one, so that no access to the arena is open while a listener runs.
  private func conclude() {
    while let (gesture, notice) = arena.nextNotice() {
      switch notice {
      case .state(let state): gesture.stateSubject.send(state)
      case .failure(let reason): gesture.failureSubject.send(reason)
      case .event: gesture.deliverEvent()
      }
    }
  }
}
