import Gestures
import Linux
import Wire

/// Tells the service whether the screen is locked, both when the service asks and when a lock source signals
/// a change.
final class LockReporter {
  /// How often to poll during a lock if none of the sources that see the lock will signal the unlock. Without
  /// polling, the service would learn of the unlock too late for the first touch to be a gesture.
  private static let pollInterval = Duration.seconds(1)

  var send: (AgentLine) -> Void = { _ in }
  private var sources: [(source: any LockSource, announcesUnlock: Bool)] = []
  private let environment: any SessionEnvironment
  private let scheduler: any Scheduler
  private var poll: (any Timer)?
  /// The last state that was sent to the service on the current connection.
  private var reported: LockState?
  /// The id of the service's question that the next check answers. The service asks one question at a time.
  private var question: Int?
  private var isChecking = false
  /// Whether to check again after the current check, because some sources may have replied before the latest
  /// change.
  private var isStale = false

  init(sources: [any LockSource], _ environment: any SessionEnvironment, _ scheduler: any Scheduler)
    throws(SystemError)
  {
    self.environment = environment
    self.scheduler = scheduler
    poll = try scheduler.timer { [unowned self] in check() }
    self.sources = sources.map { ($0, $0.followLock { [unowned self] in check() }) }
  }

  func handle(_ event: Event) {
    switch event {
    case .invitation:
      reported = nil
      question = nil
    case .lockQuestion(let id): question = id
    default: return
    }
    check()
  }

  private func check() {
    isStale = isChecking
    guard !isChecking else { return }
    isChecking = true
    let answered = question.take()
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
    // The sources describe only the agent's own display. If the same user is active in another session, a
    // reply of `unlocked` says nothing about the visible screen.
    let trusted = environment.isInOtherSession ? replies.filter { $0 != .unlocked } : replies
    let precedence: [LockState] = [.locked, .unknown, .unlocked]
    let state: LockState = precedence.first { trusted.contains($0) } ?? .unknown
    if question != nil || state != reported { send(.lock(state, question: question)) }
    reported = state
    isChecking = false
    if isStale { check() }
  }
}
