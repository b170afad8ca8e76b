/// One recognizer's attempt to recognize the current touch, with the events that have not been delivered to
/// the gesture's listeners yet.
struct Attempt<R: Recognizer> {
  /// The capacity reserved for the events of one frame: a begin, and an end or a cancellation, with room to
  /// spare.
  private static var usualEvents: Int { 4 }

  private var recognizer: R
  private var proposed: R.Value?
  private var proposedAt = Instant.zero
  /// The undelivered events, newest first, so that the oldest can be removed from the end.
  private var events: [GestureEvent<R.Value>] = []

  init(recognizer: R) {
    self.recognizer = recognizer
    events.reserveCapacity(Self.usualEvents)
  }

  mutating func consult(_ touches: Touches, isActive: Bool) -> Proposal<Void> {
    switch isActive ? recognizer.track(touches) : recognizer.recognize(touches) {
    case .wait: return .wait
    case .waitForLandingOrLift: return .waitForLandingOrLift
    case .waitUntil(let time): return .waitUntil(time)
    case .fail(let reason): return .fail(reason)
    case .update(let value):
      keep(value, at: touches.time)
      return .update(())
    case .finish(let value):
      keep(value, at: touches.time)
      return .finish(())
    }
  }

  mutating func queueEvent(_ phase: Phase, at time: Instant) {
    guard let proposed else { return }
    events.append(GestureEvent(phase: phase, time: phase == .cancelled ? time : proposedAt, value: proposed))
    for index in events.indices.dropFirst().reversed() { events.swapAt(index, index - 1) }
  }

  mutating func takeEvent() -> GestureEvent<R.Value>? { events.popLast() }

  mutating func restart(with fresh: R) {
    recognizer = fresh
    proposed = nil
  }

  private mutating func keep(_ value: R.Value, at time: Instant) {
    proposed = value
    proposedAt = time
  }
}
