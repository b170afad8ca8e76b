import Gestures
import Linux
import Wire

/// Tells the service whether the screen is locked: when it asks, and when a source announces a change.
final class LockReporter {
  /// How often a lock is checked if none of the sources that see it would announce its end. The first touch after
  /// the unlock would otherwise come too early to be a gesture.
  private static let pollInterval = Duration.seconds(1)

  var send: (AgentLine) -> Void = { _ in }
  private var sources: [(source: any LockSource, announcesUnlock: Bool)] = []
  private let surroundings: any Surroundings
  private let scheduler: any Scheduler
  private var poll: (any Timer)?
  /// What this connection has been told.
  private var reported: LockState?
  /// The question that the next check answers. The service asks one at a time.
  private var question: Int?
  private var isChecking = false
  /// Whether another check is due after the one under way, whose sources may have replied too early.
  private var isStale = false

  init(sources: [any LockSource], _ surroundings: any Surroundings, _ scheduler: any Scheduler)
    throws(SystemError)
  {
    self.surroundings = surroundings
    self.scheduler = scheduler
    poll = try scheduler.timer { [unowned self] in check() }
    self.sources = sources.map { ($0, $0.followLock { [unowned self] in check() }) }
  }

  func handle(_ event: Event) {
    switch event {
    case .invitation: (reported, question) = (nil, nil)
    case .lockQuestion(let id): question = id
    default: return
    }
    check()
  }

  private func check() {
    isStale = isChecking
    guard !isChecking else { return }
    isChecking = true
    let answered = question
    question = nil
    var replies: [LockState?] = []
    var isUnlockAnnounced = false
    for (source, announcesUnlock) in sources {
      source.checkLock { [self] reply in
        replies.append(reply)
        if reply == .locked, announcesUnlock { isUnlockAnnounced = true }
        guard replies.count == sources.count else { return }
        poll?.due = replies.contains(.locked) && !isUnlockAnnounced ? scheduler.now + Self.pollInterval : nil
        finish(replies, answering: answered)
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
