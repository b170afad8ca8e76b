/// The rules that turn proposals into states. It is the only writer of a gesture's state.
struct GestureStateMachine {
  /// Something that a gesture's listeners have yet to hear.
  enum Notice {
    case state(GestureState)
    /// Its `lastFailure`. A gesture fails at most once in a step.
    case failure
    case event
  }

  /// A proposal to begin, change or end that has not been granted yet.
  private enum PendingProposal { case update, finish }

  /// Where one gesture stands in the current attempt.
  private struct Entry {
    var state = GestureState.idle
    var pending: PendingProposal?
    var ignoresMotion = false
    var deadline: Instant?
    /// When a waiting gesture has waited too long.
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

  /// Starts an attempt for each gesture that is not still in one.
  mutating func startAttempts() {
    for index in entries.indices where entries[index].state == .idle && gestures[index].isEnabled {
      move(index, to: .possible)
    }
  }

  /// Starts a new attempt for the marked gestures that are no longer undecided.
  mutating func reopenMarked() {
    for index in entries.indices where gestures[index].isMarkedForReopening {
      gestures[index].isMarkedForReopening = false
      if entries[index].state == .active { move(index, to: .ended) }
      guard !entries[index].state.isLive, gestures[index].isEnabled else { continue }
      reset(index)
      move(index, to: .possible)
    }
  }

  /// Shows the touches to the recognizers and settles what they propose.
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

  /// The one path for lost input: everything stops, and the gestures are fresh again.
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

  /// An active gesture needs nobody's consent to change or end.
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

  /// With no finger down, only gestures that hold a deadline, and their waiters, carry on.
  private mutating func finishTouch(_ touches: Touches) {
    for index in entries.indices where entries[index].state == .possible && entries[index].deadline == nil {
      stop(index, .lifted)
    }
    resolveProposals()
    for index in entries.indices where entries[index].state == .active {
      // One that was admitted only now has not yet seen the lift as an active gesture.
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

  /// Fails an undecided gesture and cancels an active one.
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
