/// The part of a ``Gesture`` that does not depend on its recognizer's type, so that different gestures fit in
/// one array.
public class AnyGesture {
  /// The name by which errors and failure reasons refer to the gesture.
  public final let name: String
  /// The gesture's current state. Only the arbiter changes it.
  public internal(set) final var state = GestureState.idle
  /// Whether the gesture takes part in recognition. A gesture that is disabled during a touch is stopped at
  /// the arbiter's next input.
  public final var isEnabled: Bool {
    get { enabledStorage }
    set { enabledStorage = newValue }
  }
  /// The storage of `isEnabled`. The flag is read for each frame, and a public stored property would cost an
  /// exclusivity check each time.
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

  /// Publishes every change of ``state``.
  public final var states: Publisher<GestureState> { stateSubject.publisher }
  /// Publishes the reason for each failure and cancellation.
  public final var failures: Publisher<FailureReason> { failureSubject.publisher }

  // The arbiter calls these methods without knowing the recognizer's type. `Gesture` overrides them.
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

  /// Creates a named gesture from a recognizer, to be given to an ``Arbiter``.
  public init(_ name: String, _ recognizer: R) {
    initial = recognizer
    attempt = Attempt(recognizer: recognizer)
    super.init(name: name, prototype: recognizer)
  }

  /// Publishes the gesture's events. A one-shot gesture sends only `ended`. A continuous gesture sends
  /// `began`, any number of `changed`, and then `ended` or `cancelled`.
  public var events: Publisher<Event> { subject.publisher }

  /// Calls `handler` with each event of one phase.
  @discardableResult
  public func on(_ phase: Phase, _ handler: @escaping (Event) -> Void) -> Subscription {
    events.filter { $0.phase == phase }.sink(handler)
  }

  // The next three methods run for each frame of a drag, where looking up generic metadata would double the
  // cost. Each only calls a helper, because the metadata for its own local variables would be looked up
  // before the specialized code is chosen.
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
