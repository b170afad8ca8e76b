/// A client's handle on a gesture, whatever its recognizer.
public class AnyGesture {
  /// The name used in errors and reasons.
  public final let name: String
  /// Where the gesture stands. Only the arbiter writes it.
  public internal(set) final var state = GestureState.idle
  /// A disabled gesture sits out new attempts, and is stopped at the next input if it is in one.
  public final var isEnabled = true

  final let prototype: any Recognizer
  final let stateSubject = Subject<GestureState>()
  final let failureSubject = Subject<FailureReason>()
  final weak var arbiter: Arbiter?

  init(name: String, prototype: any Recognizer) {
    self.name = name
    self.prototype = prototype
  }

  /// Every change of ``state``.
  public final var states: Publisher<GestureState> { stateSubject.publisher }
  /// The reason for each failure and cancellation.
  public final var failures: Publisher<FailureReason> { failureSubject.publisher }

  // The arbiter's side of a typed gesture, which `Gesture` fills in.
  func consult(_ touches: Touches, isActive: Bool) -> Proposal<Void> { .wait }
  func queueEvent(_ phase: Phase, at time: Instant) {}
  func deliverEvent() {}
  func renew() {}
}

/// A recognizer with a name, a state and listeners.
public final class Gesture<R: Recognizer>: AnyGesture {
  /// An event of this gesture.
  public typealias Event = GestureEvent<R.Value>

  /// What the recognizer has made of the current touch.
  private struct Attempt {
    var recognizer: R
    var proposed: R.Value?
    var proposedAt = Instant.zero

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

    func event(_ phase: Phase, at time: Instant) -> Event? {
      proposed.map { Event(phase: phase, time: phase == .cancelled ? time : proposedAt, value: $0) }
    }

    private mutating func keep(_ value: R.Value, at time: Instant) {
      proposed = value
      proposedAt = time
    }
  }

  private let initial: R
  private var attempt: Attempt
  private var queue: [Event] = []
  private let subject = Subject<Event>()

  /// Names a recognizer, so that it can join an ``Arbiter``.
  public init(_ name: String, _ recognizer: R) {
    initial = recognizer
    attempt = Attempt(recognizer: recognizer)
    queue.reserveCapacity(4)
    super.init(name: name, prototype: recognizer)
  }

  /// Every event: one end alone, or a begin, changes, and one end or cancellation.
  public var events: Publisher<Event> { subject.publisher }

  /// Calls `handler` with each event of one phase.
  @discardableResult
  public func on(_ phase: Phase, _ handler: @escaping (Event) -> Void) -> Subscription {
    events.filter { $0.phase == phase }.sink(handler)
  }

  // These three run for each frame of a drag, where looking up generic types would double the cost.
  @_specialize(where R == DragRecognizer)
  override func consult(_ touches: Touches, isActive: Bool) -> Proposal<Void> {
    attempt.consult(touches, isActive: isActive)
  }

  @_specialize(where R == DragRecognizer)
  override func queueEvent(_ phase: Phase, at time: Instant) {
    if let event = attempt.event(phase, at: time) { queue.append(event) }
  }

  @_specialize(where R == DragRecognizer)
  override func deliverEvent() { if !queue.isEmpty { subject.send(queue.remove(at: 0)) } }

  override func renew() { attempt = Attempt(recognizer: initial) }
}
