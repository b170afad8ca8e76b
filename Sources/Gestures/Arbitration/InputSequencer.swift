/// Feeds an arbiter's inputs, and the deadlines that fall between them, to the gesture state machine in time
/// order.
struct InputSequencer {
  /// A call to the arbiter, stored as a value so that it can be queued.
  enum Input {
    case frame(Frame)
    case time(Instant)
    case interruption
    case reopening
  }

  private(set) var stateMachine: GestureStateMachine
  private var touches: Touches
  /// Whether the current input has been applied, so that only its notices remain to be returned.
  private var hasTakenInput = false

  init(_ stateMachine: GestureStateMachine, _ touches: Touches) {
    self.stateMachine = stateMachine
    self.touches = touches
  }

  /// Applies the deadlines before `input` and then `input` itself, pausing whenever there is a notice for the
  /// listeners. Call this repeatedly with the same input until it returns nil.
  mutating func nextNotice(of input: Input) -> (AnyGesture, GestureStateMachine.Notice)? {
    while !stateMachine.hasNotices, !hasTakenInput { step(towards: input) }
    if let notice = stateMachine.nextNotice() { return notice }
    hasTakenInput = false
    return nil
  }

  private mutating func step(towards input: Input) {
    switch input {
    case .time(let time):
      guard !fireDeadline(upTo: time) else { return }
      touches.rest(until: time)
    case .frame(let frame):
      guard !fireDeadline(upTo: frame.time) else { return }
      touches.update(with: frame)
      if touches.count > 0, touches.previousCount == 0 { stateMachine.startAttempts() }
      stateMachine.step(touches, isDeadline: false)
    case .interruption:
      touches.update(with: Frame(at: touches.time))
      stateMachine.abandon(at: touches.time)
    case .reopening:
      touches.rest(until: touches.time)
      stateMachine.reopenMarked()
      stateMachine.step(touches, isDeadline: false)
    }
    hasTakenInput = true
  }

  private mutating func fireDeadline(upTo time: Instant) -> Bool {
    guard let due = stateMachine.deadline, due <= time else { return false }
    touches.rest(until: due)
    stateMachine.step(touches, isDeadline: true)
    return true
  }
}
