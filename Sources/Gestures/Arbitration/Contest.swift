/// The rules that turn proposals into states. It is the only writer of a gesture's state.
struct Contest {
  /// Something that a gesture's listeners have yet to hear.
  enum Notice {
    case state(GestureState)
    case failure(FailureReason)
    case event
  }

  private let gestures: [AnyGesture]
  private let graph: RelationGraph
  private let longestWait: Duration
  private var notices: [(Int, Notice)] = []
  private var noticesRead = 0
  private var now = Instant.zero
  private(set) var deadline: Instant?

  init(_ gestures: [AnyGesture], _ graph: RelationGraph, longestWait: Duration) {
    (self.gestures, self.graph) = (gestures, graph)
    self.longestWait = max(longestWait, .microseconds(1))
    notices.reserveCapacity(8 * gestures.count)
  }

  func blockers(of gesture: AnyGesture) -> [AnyGesture] {
    gestures.firstIndex { $0 === gesture }.map { graph.blockers[$0].map { gestures[$0] } } ?? []
  }

  var ignoresMotion: Bool { deadline == nil && gestures.allSatisfy { !$0.state.isLive || $0.ignoresMotion } }

  mutating func nextNotice() -> (AnyGesture, Notice)? {
    guard noticesRead < notices.count else {
      if noticesRead > 0 { notices.removeAll(keepingCapacity: true) }
      noticesRead = 0
      return nil
    }
    noticesRead += 1
    let (index, notice) = notices[noticesRead - 1]
    return (gestures[index], notice)
  }

  /// Starts an attempt for each gesture that is not still in one.
  mutating func open() {
    for index in gestures.indices where gestures[index].state == .idle && gestures[index].isEnabled {
      move(index, to: .possible)
    }
  }

  /// Shows the touches to the recognizers and settles what they propose.
  mutating func step(_ touches: Touches, isDeadline: Bool) {
    now = touches.time
    var needsSettling = false
    for index in gestures.indices {
      let gesture = gestures[index]
      guard gesture.state.isLive else { continue }
      if !gesture.isEnabled {
        gesture.wish = .fail(.interrupted)
      } else if case .finish = gesture.wish {
        // A result that waits for its release stays as it is.
      } else if isDeadline
        ? gesture.deadline == now : !gesture.ignoresMotion || touches.count != touches.previousCount
      {
        gesture.consult(touches)
      }
      if apply(wishOf: index) { needsSettling = true }
    }
    if needsSettling { settle() }
    if touches.count == 0 { close(touches) }
    deadline = nil
    for gesture in gestures where gesture.state.isLive {
      deadline = earliest(deadline, earliest(gesture.deadline, gesture.waitLimit))
    }
  }

  /// The one path for lost input: everything stops, and the gestures are fresh again.
  mutating func abandon(at time: Instant) {
    (now, deadline) = (time, nil)
    for index in gestures.indices { stop(index, .interrupted) }
    renewFinished()
  }

  /// Does what needs nobody's consent. Returns whether waiters or candidates may be affected.
  private mutating func apply(wishOf index: Int) -> Bool {
    let gesture = gestures[index]
    switch gesture.wish {
    case .nothing: return false
    case .fail(let reason): stop(index, reason)
    case .update where gesture.state == .active:
      emit(.changed, from: index)
      return false
    case .finish where gesture.state == .active:
      move(index, to: .ended)
      emit(.ended, from: index)
    case .update, .finish: break
    }
    return true
  }

  private mutating func settle() {
    for index in gestures.indices {
      guard let limit = gestures[index].waitLimit, limit <= now else { continue }
      for blocker in graph.blockers[index] { stop(blocker, .heldTooLong) }
    }
    while let winner = gestures.indices.first(where: { isReady($0) && !isBlocked($0) }) { admit(winner) }
    for index in gestures.indices where gestures[index].state == .possible && isReady(index) {
      move(index, to: .waiting)
      gestures[index].waitLimit = now + longestWait
    }
  }

  private func isReady(_ index: Int) -> Bool {
    if case .nothing = gestures[index].wish { false } else { gestures[index].state.isUndecided }
  }

  private func isBlocked(_ index: Int) -> Bool {
    graph.blockers[index].contains { gestures[$0].state.isLive }
  }

  private mutating func admit(_ winner: Int) {
    for index in gestures.indices where graph.does(winner, stop: index) {
      stop(index, .lost(to: gestures[winner].name))
    }
    let isDiscrete = if case .finish = gestures[winner].wish { true } else { false }
    move(winner, to: isDiscrete ? .ended : .active)
    emit(isDiscrete ? .ended : .began, from: winner)
  }

  /// With no finger down, only gestures that hold a deadline, and their waiters, carry on.
  private mutating func close(_ touches: Touches) {
    for index in gestures.indices where gestures[index].state == .possible && gestures[index].deadline == nil
    {
      stop(index, .lifted)
    }
    settle()
    for index in gestures.indices where gestures[index].state == .active {
      // One that was admitted only now has not yet seen the lift as an active gesture.
      if hasJustBegun(index) { gestures[index].consult(touches) }
      if case .update = gestures[index].wish {} else { _ = apply(wishOf: index) }
      stop(index, .lifted)
    }
    renewFinished()
  }

  private func hasJustBegun(_ index: Int) -> Bool {
    notices.contains { if case (index, .state(.active)) = $0 { true } else { false } }
  }

  private mutating func renewFinished() {
    for index in gestures.indices where !gestures[index].state.isLive && gestures[index].state != .idle {
      move(index, to: .idle)
      gestures[index].renew()
    }
  }

  /// Fails an undecided gesture and cancels an active one.
  private mutating func stop(_ index: Int, _ reason: FailureReason) {
    guard gestures[index].state.isLive else { return }
    let wasActive = gestures[index].state == .active
    move(index, to: wasActive ? .cancelled : .failed)
    (gestures[index].wish, gestures[index].deadline) = (.nothing, nil)
    notices.append((index, .failure(reason)))
    if wasActive { emit(.cancelled, from: index) }
  }

  private mutating func move(_ index: Int, to state: GestureState) {
    (gestures[index].state, gestures[index].waitLimit) = (state, nil)
    notices.append((index, .state(state)))
  }

  private mutating func emit(_ phase: Phase, from index: Int) {
    gestures[index].wish = .nothing
    gestures[index].queueEvent(phase, at: now)
    notices.append((index, .event))
  }
}
