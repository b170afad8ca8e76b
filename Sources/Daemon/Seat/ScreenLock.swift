import Config
import Engine
import Gestures
import Wire

/// Decides whether the screen is locked, from logind's hint and the reports of the seat's agent. The screen
/// counts as locked if either source says so.
///
/// Many screen lockers announce nothing, so the agent's last report may be out of date. Unless logind's hint
/// suffices, the agent is asked at each touch, and key presses and commands wait for a recent answer.
struct ScreenLock {
  /// How long an answer stays valid, measured from the question. A screen locker takes about as long to cover
  /// the screen.
  private static let answerLifetime = Duration.milliseconds(250)
  /// How long the agent may take to answer before the lock counts as unknown. A key press that came any later
  /// would only surprise the user.
  private static let timeout = Duration.seconds(2)

  /// The combined state, as of the last `update`.
  private(set) var state = LockState.unknown
  private var agent: ClientID?
  /// The agent's last report, or nil if the agent has sent none or there is no agent.
  private var report: LockState?
  /// Whether the lock depends on what the agent answers.
  private var isAgentAsked = false
  private var isFirstQuestionDue = false
  /// The question that the agent has yet to answer.
  private var question: (id: Int, time: Instant)?
  private var isOverdue = false
  private var lastID: Int32 = 0
  /// The time until which the agent's last answer is valid.
  private var confirmedUntil = Instant(microseconds: .min)
  /// The time at which the oldest waiting key press or command became due.
  private var waitingSince: Instant?
  /// The number of the newest remembered touch at the last answer. Later touches may have been made on a lock
  /// screen.
  private var lastConfirmedTouch = 0

  var deadline: Instant? { isOverdue ? nil : question.map { $0.time + Self.timeout } }

  /// Updates `state` and the status from logind's lock state and the seat's current agent.
  mutating func update(seat: LockState?, agent: ClientID?, _ context: inout EventContext) {
    let isNewAgent = agent != self.agent
    if isNewAgent { (self.agent, report, question, isOverdue) = (agent, nil, nil, false) }
    let assumption = context.engine.settings.assumeUnlocked
    // An agent that can see the lock is not replaced by an assumption while its answer is overdue.
    let isAnswerMissing = isOverdue && report == .unlocked
    let reported = isAnswerMissing ? .unknown : report
    state =
      switch (seat, reported) {
      case (nil, _): assumption == .always ? .unlocked : .locked
      case (.locked, _), (_, .locked): .locked
      case (.unlocked, _), (_, .unlocked): .unlocked
      default: assumption == .never || isAnswerMissing ? .unknown : .unlocked
      }
    if !isAgentAsked {
      lastConfirmedTouch = context.files.touches.lastNumber
    } else if state != .unlocked {
      context.files.touches.forget(after: lastConfirmedTouch)
    }
    let wasAsked = isAgentAsked && !isNewAgent
    isAgentAsked = agent != nil && (seat == .unknown || seat == .unlocked && report == .locked)
    if isAgentAsked, !wasAsked, seat == .unknown {
      // An agent whose user returns to the seat has no change to report, so the service must ask that agent.
      (isFirstQuestionDue, confirmedUntil) = (true, Instant(microseconds: .min))
    }
    describe(isSeatEmpty: seat == nil, &context)
  }

  /// Returns whether a line with this `id` from `client` would answer the open question.
  func awaits(_ id: Int?, from client: ClientID) -> Bool {
    client == agent && id != nil && id == question?.id
  }

  /// Records a client's report of the lock.
  mutating func note(
    _ next: LockState, answering id: Int?, from client: ClientID, _ context: inout EventContext
  ) {
    guard client == agent else { return }
    let before = (report, isOverdue)
    report = next
    if awaits(id, from: client), let asked = question?.time {
      (question, isOverdue, confirmedUntil) = (nil, false, asked + Self.answerLifetime)
      if next == .unlocked || next == .unknown && state == .unlocked && before.0 == .unknown {
        lastConfirmedTouch = context.files.touches.lastNumber
      }
    }
    if (report, isOverdue) != before { context.needsRefresh = true }
  }

  /// Marks an unanswered question as overdue.
  mutating func fireDeadline(_ context: inout EventContext) {
    guard let deadline, deadline <= context.now else { return }
    isOverdue = true
    context.needsRefresh = true
  }

  /// Whether `state` is recent enough for the key presses and commands that are due.
  func isConfirmed(at now: Instant) -> Bool {
    !isAgentAsked || isOverdue || waitingSince ?? now <= confirmedUntil
  }

  /// Asks the agent about the lock if a touch or a waiting action needs a newer answer. Call this method
  /// after each event.
  mutating func ask(forTouch isTouched: Bool, forAction isWaiting: Bool, _ context: inout EventContext) {
    waitingSince = isWaiting ? waitingSince ?? context.now : nil
    guard isTouched || isWaiting || isFirstQuestionDue, question == nil, let agent,
      !isConfirmed(at: context.now)
    else { return }
    isFirstQuestionDue = false
    lastID = lastID == .max ? 1 : lastID + 1
    question = (Int(lastID), context.now)
    context.effects.append(.send(.lockQuestion(id: Int(lastID)), to: agent))
  }

  private func describe(isSeatEmpty: Bool, _ context: inout EventContext) {
    let cause =
      agent == nil
      ? "no agent runs in the active session"
      : isOverdue
        ? "the agent does not answer" : "the agent cannot see the lock of this session's desktop"
    let held = "no key is pressed, no command runs and no touch is remembered"
    let isFirstAnswerDue = agent != nil && report == nil && !isOverdue
    context.status["lock"] =
      state == .unknown && !isFirstAnswerDue
      ? Status(topic: .lock, "the screen may be locked, as \(cause), so \(held)") : nil
    context.status["seat"] =
      isSeatEmpty && state == .locked && !context.engine.settings.keys.isEmpty
      ? Status(
        topic: .seat,
        "nobody is logged in at this screen, so \(held); a kiosk can set assume_unlocked = \"always\" under [input]"
      )
      : nil
  }
}
