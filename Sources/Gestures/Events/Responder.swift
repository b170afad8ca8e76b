/// A link in a responder chain. An event is passed from one responder to the next until a responder consumes
/// it.
public final class Responder<Event> {
  /// What a responder did with an event.
  public enum Response {
    /// The responder handled the event, so it goes no further.
    case consumed
    /// The event goes on to the next responder unchanged.
    case passed
    /// The given event goes on to the next responder in place of the original.
    case transformed(Event)
  }

  /// The name under which the responder is shown to people.
  public let name: String
  /// The responder that gets the events which this one does not consume. It is fixed at creation, so a chain
  /// cannot loop.
  public let next: Responder?
  private let respond: (Event) -> Response
  private let arrivals = Subject<Event>()
  private let unhandledEvents: Subject<Event>

  /// Creates a responder that sees each event before `next` does.
  public init(_ name: String, next: Responder? = nil, respond: @escaping (Event) -> Response) {
    self.name = name
    self.next = next
    self.respond = respond
    unhandledEvents = next?.unhandledEvents ?? Subject()
  }

  /// Publishes the events that reach this responder, for observers that are not part of the chain.
  public var events: Publisher<Event> { arrivals.publisher }

  /// Publishes the events that no responder in this chain consumed.
  public var unhandled: Publisher<Event> { unhandledEvents.publisher }

  /// Sends an event up the chain from here, and returns whether a responder consumed it.
  @discardableResult
  public func send(_ event: Event) -> Bool {
    arrivals.send(event)
    switch respond(event) {
    case .consumed: return true
    case .passed: return passOn(event)
    case .transformed(let replacement): return passOn(replacement)
    }
  }

  private func passOn(_ event: Event) -> Bool {
    if let next { return next.send(event) }
    unhandledEvents.send(event)
    return false
  }
}
