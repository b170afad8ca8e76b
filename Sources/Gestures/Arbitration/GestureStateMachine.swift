/// Turns the recognizers' proposals into gesture states, according to the relations between the gestures. No
/// other type changes a gesture's state.
struct GestureStateMachine {
  /// A state change, failure or event that has not been delivered to a gesture's listeners yet.
  enum Notice {
    case state(GestureState)
    /// The gesture failed, for the reason in its `lastFailure`. One stored reason is enough, because a
    /// gesture fails at most once for each frame or deadline.
    case failure
    case event
  }

  /// A recognizer's proposal to begin, change or end its gesture, which has not been carried out yet.
  private enum PendingProposal { case update, finish }

  /// The state of one gesture in its current attempt to recognize a touch.
  private struct Entry {
    var state = GestureState.idle
    var pending: PendingProposal?
    var ignoresMotion = false
    var deadline: Instant?
    /// The time at which a waiting gesture stops waiting, and the gestures that block it are made to fail.
    var timeout: Instant?
  }

  private let gestures: [AnyGesture]
  private let graph: RelationGraph
  private let longestWait: Duration
  private var entries: [Entry]
  private var notices: [(gesture: Int, notice: Notice)] = []
  private var noticesRead = 0
  private var now = Instant.zero
  private(set) var deadline: Instant?

  init(_ gestures: [AnyGesture], _ graph: RelationGraph, longestWait: Duration) {
    self.gestures = gestures
    self.graph = graph
    self.longestWait = max(longestWait, .microseconds(1))
    entries = gestures.map { _ in Entry() }
    notices.reserveCapacity(8 * gestures.count)
  }

  var hasNotices: Bool { noticesRead < notices.count }

  func blockers(of gesture: AnyGesture) -> [AnyGesture] {
    gestures.firstIndex { $0 === gesture }.map { graph.blockers[$0].map { gestures[$0] } } ?? []
  }

  mutating func nextNotice() -> (AnyGesture, Notice)? {
    guard hasNotices else { return nil }
    let (index, notice) = notices[noticesRead]
    noticesRead += 1
    if !hasNotices {
      notices.removeLast(noticesRead)
      noticesRead = 0
    }
    return (gestures[index], notice)
  }

  /// Moves every enabled gesture that is idle to `possible`, because a new touch has started.
  mutating func startAttempts() {
    for index in entries.indices where entries[index].state == .idle && gestures[index].isEnabled {
      move(index, to: .possible)
    }
  }

  /// Starts a new attempt for each gesture that is marked for reopening, unless it is still undecided.
  mutating func reopenMarked() {
    for index in entries.indices where gestures[index].isMarkedForReopening {
      gestures[index].isMarkedForReopening = false
      if entries[index].state == .active { move(index, to: .ended) }
      guard !entries[index].state.isLive, gestures[index].isEnabled else { continue }
      reset(index)
      move(index, to: .possible)
    }
  }

  /// Passes the touches to the recognizers, and carries out the proposals that the relations allow.
  mutating func step(_ touches: Touches, isDeadline: Bool) {
    now = touches.time
    var needsResolving = false
    for index in entries.indices where entries[index].state.isLive {
      let entry = entries[index]
      let isDue =
        isDeadline ? entry.deadline == now : !entry.ignoresMotion || touches.count != touches.previousCount
      if !gestures[index].isEnabled {
        stop(index, .interrupted)
      } else if isDue, entry.pending != .finish {
        consult(index, touches)
      }
      if entries[index].state == .active { applyProposal(index) }
      if entries[index].pending != nil || !entries[index].state.isLive { needsResolving = true }
    }
    if needsResolving { resolveProposals() }
    if touches.count == 0 { finishTouch(touches) }
    deadline = nil
    for entry in entries where entry.state.isLive {
      deadline = earliest(deadline, earliest(entry.deadline, entry.timeout))
    }
  }

  /// Fails or cancels every gesture and resets its recognizer, because input was lost.
  mutating func abandon(at time: Instant) {
    now = time
    deadline = nil
    for index in entries.indices { stop(index, .interrupted) }
    resetFinished()
  }

  private mutating func consult(_ index: Int, _ touches: Touches) {
    entries[index].deadline = nil
    entries[index].ignoresMotion = false
    switch gestures[index].consult(touches, isActive: entries[index].state == .active) {
    case .wait: break
    case .waitForLandingOrLift: entries[index].ignoresMotion = true
    case .waitUntil(let time):
      if time > now { entries[index].deadline = time } else { stop(index, .pastDeadline) }
    case .update: entries[index].pending = .update
    case .finish: entries[index].pending = .finish
    case .fail(let reason): stop(index, reason)
    }
  }

  /// Carries out the proposal of an active gesture, which may change or end regardless of the other gestures.
  private mutating func applyProposal(_ index: Int) {
    switch entries[index].pending {
    case nil: break
    case .update: emit(.changed, from: index)
    case .finish:
      move(index, to: .ended)
      emit(.ended, from: index)
    }
  }

  private mutating func resolveProposals() {
    for index in entries.indices {
      guard let timeout = entries[index].timeout, timeout <= now else { continue }
      for blocker in graph.blockers[index] { stop(blocker, .heldTooLong) }
    }
    while let winner = entries.indices.first(where: { isReady($0) && !isBlocked($0) }) { begin(winner) }
    for index in entries.indices where entries[index].state == .possible && isReady(index) {
      move(index, to: .waiting)
      entries[index].timeout = now + longestWait
    }
  }

  private func isReady(_ index: Int) -> Bool {
    entries[index].pending != nil && entries[index].state.isUndecided
  }

  private func isBlocked(_ index: Int) -> Bool { graph.blockers[index].contains { entries[$0].state.isLive } }

  private mutating func begin(_ winner: Int) {
    for index in entries.indices where graph.does(winner, stop: index) {
      stop(index, .lost(to: gestures[winner].name))
    }
    let isDiscrete = entries[winner].pending == .finish
    move(winner, to: isDiscrete ? .ended : .active)
    emit(isDiscrete ? .ended : .began, from: winner)
  }

  /// Stops the gestures after the last finger has lifted. Only a gesture with a deadline, such as a double
  /// tap, and the gestures that wait for it stay undecided.
  private mutating func finishTouch(_ touches: Touches) {
    for index in entries.indices where entries[index].state == .possible && entries[index].deadline == nil {
      stop(index, .lifted)
    }
    resolveProposals()
    for index in entries.indices where entries[index].state == .active {
      // A gesture that began in this very step has not had its `track` hook called for the lift yet.
      if hasJustBegun(index) { consult(index, touches) }
      if entries[index].pending == .finish { applyProposal(index) }
      stop(index, .lifted)
    }
    resetFinished()
  }

  private func hasJustBegun(_ index: Int) -> Bool {
    notices.contains { if case (index, .state(.active)) = $0 { true } else { false } }
  }

  private mutating func resetFinished() {
    for index in entries.indices where !entries[index].state.isLive && entries[index].state != .idle {
      reset(index)
    }
  }

  private mutating func reset(_ index: Int) {
    move(index, to: .idle)
    entries[index] = Entry()
    gestures[index].reset()
  }

  /// Fails the gesture if it is undecided, and cancels it if it is active.
  private mutating func stop(_ index: Int, _ reason: FailureReason) {
    guard entries[index].state.isLive else { return }
    let wasActive = entries[index].state == .active
    move(index, to: wasActive ? .cancelled : .failed)
    entries[index].pending = nil
    gestures[index].lastFailure = reason
    notices.append((index, .failure))
    if wasActive { emit(.cancelled, from: index) }
  }

  private mutating func move(_ index: Int, to state: GestureState) {
    entries[index].state = state
    entries[index].timeout = nil
    gestures[index].state = state
    notices.append((index, .state(state)))
  }

  private mutating func emit(_ phase: Phase, from index: Int) {
    entries[index].pending = nil
    gestures[index].queueEvent(phase, at: now)
    notices.append((index, .event))
  }
}
