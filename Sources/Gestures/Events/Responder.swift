/// A link in a responder chain: an event climbs from one responder to the next until one consumes it.
public final class Responder<Event> {
  /// What a responder did with an event.
  public enum Response {
    /// The event stops here.
    case consumed
    /// The event climbs on as it is.
    case passed
    /// This event climbs on in its place.
    case transformed(Event)
  }

  /// A name for people.
  public let name: String
  /// Where events go from here. It is fixed at creation, so a chain cannot loop.
  public let next: Responder?
  private let respond: (Event) -> Response
  private let arrivals = Subject<Event>()
  private let unhandledEvents: Subject<Event>

  /// Puts a responder in front of `next`.
  public init(_ name: String, next: Responder? = nil, respond: @escaping (Event) -> Response) {
    self.name = name
    self.next = next
    self.respond = respond
    unhandledEvents = next?.unhandledEvents ?? Subject()
  }

  /// The events that reach this responder, for observers that do not join the chain.
  public var events: Publisher<Event> { arrivals.publisher }

  /// The events that climbed past the end of this responder's chain.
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
