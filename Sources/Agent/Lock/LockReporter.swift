import Wire

/// Tells the service whether the screen is locked: when it asks, and when a source announces a change.
final class LockReporter {
  var send: (AgentLine) -> Void = { _ in }
  private let sources: [any LockSource]
  private let surroundings: any Surroundings
  /// What this connection has been told.
  private var reported: LockState?
  /// The question that the next check answers. The service asks one at a time.
  private var question: Int?
  private var isChecking = false
  /// Whether another check is due after the one under way, whose sources may have replied too early.
  private var isStale = false

  init(sources: [any LockSource], _ surroundings: any Surroundings) {
    self.sources = sources
    self.surroundings = surroundings
    for source in sources { source.followLock { [unowned self] in check() } }
  }

  func handle(_ event: Event) {
    switch event {
    case .invitation: (reported, question) = (nil, nil)
    case .lockQuestion(let id): question = id
    default: return
    }
    check()
  }

  /// Compositors give the focus back at an unlock, which is the only sign of it that some give.
  func noteFocusChange() { if reported == .locked { check() } }

  private func check() {
    isStale = isChecking
    guard !isChecking else { return }
    isChecking = true
    let answered = question
    question = nil
    var replies: [LockState?] = []
    for source in sources {
      source.checkLock { [self] reply in
        replies.append(reply)
        if replies.count == sources.count { finish(replies, answering: answered) }
      }
    }
  }

  private func finish(_ replies: [LockState?], answering question: Int?) {
    // The sources describe the agent's own display, and the same user may be at the seat in another session.
    let heeded = surroundings.isInOtherSession ? replies.filter { $0 != .unlocked } : replies
    let precedence: [LockState] = [.locked, .unknown, .unlocked]
    let state: LockState = precedence.first { heeded.contains($0) } ?? .unknown
    if question != nil || state != reported { send(.lock(state, question: question)) }
    reported = state
    isChecking = false
    if isStale { check() }
  }
}
