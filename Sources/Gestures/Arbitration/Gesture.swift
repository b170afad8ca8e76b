/// A client's handle on a gesture, whatever its recognizer.
public class AnyGesture {
  /// The name used in errors and reasons.
  public final let name: String
  /// Where the gesture stands. Only the arbiter writes it.
  public internal(set) final var state = GestureState.idle
  /// A disabled gesture sits out new attempts, and is stopped at the next input if it is in one.
  public final var isEnabled: Bool {
    get { enabledStorage }
    set { enabledStorage = newValue }
  }
  /// Read for each frame, which a public stored property would make pay for an exclusivity check.
  private final var enabledStorage = true

  final let prototype: any Recognizer
  final let stateSubject = Subject<GestureState>()
  final let failureSubject = Subject<FailureReason>()
  final var lastFailure: FailureReason?
  final var isMarkedForReopening = false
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
  func reset() {}
}

/// A recognizer with a name, a state and listeners.
public final class Gesture<R: Recognizer>: AnyGesture {
  /// An event of this gesture.
  public typealias Event = GestureEvent<R.Value>

  private let initial: R
  private var attempt: Attempt<R>
  private let subject = Subject<Event>()

  /// Names a recognizer, so that it can join an ``Arbiter``.
  public init(_ name: String, _ recognizer: R) {
    initial = recognizer
    attempt = Attempt(recognizer: recognizer)
    super.init(name: name, prototype: recognizer)
  }

  /// Every event: one end alone, or a begin, changes, and one end or cancellation.
  public var events: Publisher<Event> { subject.publisher }

  /// Calls `handler` with each event of one phase.
  @discardableResult
  public func on(_ phase: Phase, _ handler: @escaping (Event) -> Void) -> Subscription {
    events.filter { $0.phase == phase }.sink(handler)
  }

  // These three run for each frame of a drag, where looking up generic types would double the cost. Each only
  // makes a call, since its own locals would be looked up before it chose the specialized code.
  @_specialize(where R == DragRecognizer)
  override func consult(_ touches: Touches, isActive: Bool) -> Proposal<Void> {
    askRecognizer(touches, isActive: isActive)
  }

  @_specialize(where R == DragRecognizer)
  override func queueEvent(_ phase: Phase, at time: Instant) { keepEvent(phase, at: time) }

  @_specialize(where R == DragRecognizer)
  override func deliverEvent() { sendNextEvent() }

  override func reset() { attempt.restart(with: initial) }

  @inline(never)
  private func askRecognizer(_ touches: Touches, isActive: Bool) -> Proposal<Void> {
    attempt.consult(touches, isActive: isActive)
  }

  @inline(never)
  private func keepEvent(_ phase: Phase, at time: Instant) { attempt.queueEvent(phase, at: time) }

  @inline(never)
  private func sendNextEvent() { if let event = attempt.takeEvent() { subject.send(event) } }
}
