/// Decides which gestures the touches on one surface belong to.
///
/// The arbiter is deterministic and has no clock: give it each ``Frame``, and call ``advance(to:)`` if its
/// ``deadline`` comes before the next frame. Listeners run only after all gestures have reached their new
/// states. If a listener calls the arbiter, that call is queued until the current input has been handled. An
/// arbiter and its gestures belong to one thread or actor.
public final class Arbiter {
  private var sequencer: InputSequencer
  private var deferred: [InputSequencer.Input] = []
  private var isBusy = false

  /// The time at which ``advance(to:)`` must next be called if no frame arrives, or nil if no gesture is
  /// waiting for a time.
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

  /// Handles one frame from the hardware, after firing every deadline up to the frame's time. Time never runs
  /// backwards: a frame that is older than the previous input is handled at the previous input's time.
  public func receive(_ frame: Frame) { accept(.frame(frame)) }

  /// Fires every deadline up to `time` in order, each with the clock set to that deadline.
  public func advance(to time: Instant) { accept(.time(time)) }

  /// Cancels the active gestures and fails the undecided ones. Call this when input was lost, or at shutdown.
  /// The fingers in the next frame count as new.
  public func interrupt() { accept(.interruption) }

  /// Marks a gesture for the next call of `reopenMarkedGestures`. A mark is used because building a list of
  /// gestures would allocate in the middle of a frame.
  package func markForReopening(_ gesture: AnyGesture) { gesture.isMarkedForReopening = true }

  /// Lets the marked gestures try again to recognize the fingers that are down, whose history is kept. A
  /// marked gesture that is active ends first, so that it can wait for the other gestures again.
  package func reopenMarkedGestures() { accept(.reopening) }

  /// Returns the gestures that must fail before `gesture` may begin.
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

  /// Passes an input to the sequencer and notifies the listeners. They run between the calls to the
  /// sequencer, so that a listener can read the arbiter without an overlapping access.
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
