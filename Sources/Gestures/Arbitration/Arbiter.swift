/// Decides which gestures the touches on one surface belong to.
///
/// It is deterministic, and has no clock: give it each ``Frame``, and call ``advance(to:)`` when its
/// ``deadline`` comes first. Listeners run after each step has settled. An input that a listener gives is
/// queued until then. An arbiter and its gestures belong to one thread or actor.
public final class Arbiter {
  private var sequencer: InputSequencer
  private var deferred: [InputSequencer.Input] = []
  private var isBusy = false

  /// When ``advance(to:)`` must next be called if no frame arrives; nil at rest.
  public var deadline: Instant? { sequencer.stateMachine.deadline }

  /// Builds an arbiter. Where gestures are ready at the same instant, the one listed first wins.
  ///
  /// A gesture that keeps another waiting for `longestWait` fails, whatever its recognizer says.
  public convenience init(
    on surface: Surface, gestures: [AnyGesture], relations: [Relation] = [],
    longestWait: Duration = .seconds(10)
  ) throws(ArbiterError) {
    try self.init(on: surface, gestures, relations, longestWait: longestWait, Thresholds())
  }

  package init(
    on surface: Surface, _ gestures: [AnyGesture], _ relations: [Relation], longestWait: Duration,
    _ thresholds: Thresholds
  ) throws(ArbiterError) {
    for (index, gesture) in gestures.enumerated()
    where gesture.arbiter != nil || gestures[..<index].contains(where: { $0 === gesture }) {
      throw .gestureInUse(gesture.name)
    }
    sequencer = InputSequencer(
      GestureStateMachine(gestures, try RelationGraph(gestures, relations), longestWait: longestWait),
      Touches(on: surface, thresholds))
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

  /// Chooses a gesture for `reopenMarkedGestures`, without building a list in the middle of a frame.
  package func markForReopening(_ gesture: AnyGesture) { gesture.isMarkedForReopening = true }

  /// Gives the marked gestures a new attempt at the fingers that are down, whose history is kept. An
  /// active one among them ends first, so that it can wait for the others again.
  package func reopenMarkedGestures() { accept(.reopening) }

  /// The gestures that `gesture` waits for.
  package func blockers(of gesture: AnyGesture) -> [AnyGesture] {
    sequencer.stateMachine.blockers(of: gesture)
  }

  private func accept(_ input: InputSequencer.Input) {
    guard !isBusy else { return deferred.append(input) }
    isBusy = true
    perform(input)
    while !deferred.isEmpty { perform(deferred.removeFirst()) }
    isBusy = false
  }

  /// Listeners run between the referee's calls, so that they may look at the arbiter.
  private func perform(_ input: InputSequencer.Input) {
    while let (gesture, notice) = sequencer.nextNotice(of: input) {
      switch notice {
      case .state(let state): gesture.stateSubject.send(state)
      case .failure: if let reason = gesture.lastFailure { gesture.failureSubject.send(reason) }
      case .event: gesture.deliverEvent()
      }
    }
  }
}
