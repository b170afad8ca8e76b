/// Takes an arbiter's inputs through the arena in the order of their times.
struct Referee {
  enum Input {
    case frame(Frame)
    case time(Instant)
    case interruption
    case reopening
  }

  private(set) var arena: Arena
  private var touches: Touches
  /// Whether only the notices of the present input are left.
  private var hasTakenInput = false

  init(_ arena: Arena, _ touches: Touches) {
    self.arena = arena
    self.touches = touches
  }

  /// Goes on with `input`, and the deadlines before it, until listeners must hear something. Call it with the
  /// same input until it gives nil.
  mutating func nextNotice(of input: Input) -> (AnyGesture, Arena.Notice)? {
    while !arena.hasNotices, !hasTakenInput { step(towards: input) }
    if let notice = arena.nextNotice() { return notice }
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
      if touches.count > 0, touches.previousCount == 0 { arena.open() }
      arena.step(touches, isDeadline: false)
    case .interruption:
      touches.update(with: Frame(at: touches.time))
      arena.abandon(at: touches.time)
    case .reopening:
      touches.rest(until: touches.time)
      arena.reopenMarked()
      arena.step(touches, isDeadline: false)
    }
    hasTakenInput = true
  }

  private mutating func fireDeadline(upTo time: Instant) -> Bool {
    guard let due = arena.deadline, due <= time else { return false }
    touches.rest(until: due)
    arena.step(touches, isDeadline: true)
    return true
  }
}
