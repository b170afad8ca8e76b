/// A client's handle on a gesture, whatever its recognizer.
public class AnyGesture {
  /// A proposal without its value.
  enum Wish {
    case nothing, update, finish
    case fail(FailureReason)
  }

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
  final var wish = Wish.nothing
  final var deadline: Instant?
  final var ignoresMotion = false
  /// When a waiting gesture's patience ends.
  final var waitLimit: Instant?

  init(name: String, prototype: any Recognizer) { (self.name, self.prototype) = (name, prototype) }

  /// Every change of ``state``.
  public final var states: Publisher<GestureState> { stateSubject.publisher }
  /// The reason for each failure and cancellation.
  public final var failures: Publisher<FailureReason> { failureSubject.publisher }

  // The arbiter's side of a typed gesture, which `Gesture` fills in.
  func consult(_ touches: Touches) {}
  func queueEvent(_ phase: Phase, at time: Instant) {}
  func deliverEvent() {}
  func renew() {}
}

/// A recognizer with a name, a state and listeners.
public final class Gesture<R: Recognizer>: AnyGesture {
  /// An event of this gesture.
  public typealias Event = GestureEvent<R.Value>

  private let initial: R
  private var recognizer: R
  private var proposed: R.Value?
  private var proposedAt = Instant.zero
  private var queue: [Event] = []
  private var delivered = 0
  private let subject = Subject<Event>()

  /// Names a recognizer, so that it can join an ``Arbiter``.
  public init(_ name: String, _ recognizer: R) {
    (initial, self.recognizer) = (recognizer, recognizer)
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
  override func consult(_ touches: Touches) {
    (deadline, ignoresMotion) = (nil, false)
    switch state == .active ? recognizer.track(touches) : recognizer.recognize(touches) {
    case .wait: break
    case .waitForLandingOrLift: ignoresMotion = true
    case .waitUntil(let time): if time > touches.time { deadline = time } else { wish = .fail(.pastDeadline) }
    case .update(let value): (wish, proposed, proposedAt) = (.update, value, touches.time)
    case .finish(let value): (wish, proposed, proposedAt) = (.finish, value, touches.time)
    case .fail(let reason): wish = .fail(reason)
    }
  }

  @_specialize(where R == DragRecognizer)
  override func queueEvent(_ phase: Phase, at time: Instant) {
    guard let proposed else { return }
    queue.append(Event(phase: phase, time: phase == .cancelled ? time : proposedAt, value: proposed))
  }

  @_specialize(where R == DragRecognizer)
  override func deliverEvent() {
    guard delivered < queue.count else { return }
    let event = queue[delivered]
    delivered = (delivered + 1) % queue.count
    if delivered == 0 { queue.removeAll(keepingCapacity: true) }
    subject.send(event)
  }

  override func renew() { (recognizer, proposed, ignoresMotion) = (initial, nil, false) }
}
