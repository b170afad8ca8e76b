import Config
import Gestures
import Wire

/// Tracks the socket's clients, and decides what each client receives. A client sends one request that names
/// its topics, and only an agent may send more lines.
struct SocketServer {
  /// The agent of the user at the seat.
  struct Agent: Equatable {
    let id: ClientID
    let offer: AgentCapabilities
  }

  /// The agents that have been greeted, and so may send settings and state, oldest first.
  struct Agents: Equatable {
    let all: [ClientID]
    let atSeat: [ClientID]
  }

  /// Counts a client's lines in windows of one second, to enforce a rate limit.
  private struct RateCounter {
    private var count = 0
    private var since = Instant.zero

    mutating func add(at now: Instant) -> Int {
      if now >= since + .seconds(1) { (count, since) = (0, now) }
      count += 1
      return count
    }
  }

  /// The state of one connection to the socket.
  private struct Client {
    let id: ClientID
    let user: UInt32
    var request: SubscribeRequest?
    var isGreeted = false
    var offer: AgentCapabilities?
    var changes = RateCounter()
    /// The time at which the throttle lets the service read from this client again.
    var resumesAt: Instant?
    /// Whether the host was last told to read from this client.
    var isRead = true
    /// The time at which a client that asked to learn a gesture is dropped. Otherwise a suspended `gestured learn` would
    /// keep the configured gestures from working.
    var learnsUntil: Instant?

    var isAgent: Bool { request?.topics.contains(.agent) == true }
  }

  /// The maximum number of clients. With a full send queue each, that many clients hold 2 MiB.
  static let clientLimit = 32
  /// The maximum number of clients for one user. It leaves room for an agent, a few indicators and a dry run,
  /// but no single user can take every connection.
  static let limitPerUser = 8
  /// The maximum number of changes to an agent's capabilities, settings, focus, devices, commands or pause in
  /// one second. Each makes the thread that forwards touches recompute all of its state. The real agent stays
  /// under half of this limit.
  static let changeLimit = 100

  /// The user at the seat. Only this user and root are served, which means that the service reads and answers
  /// their clients.
  var seatUser: UInt32?
  /// The time at which a throttling delay ends, and `updateReading` must be called.
  private(set) var deadline: Instant?
  private var clients: [Client] = []
  private var throttle = Throttle()

  var hasClients: Bool { !clients.isEmpty }

  /// The newest agent of the user at the seat, which alone reports the lock and runs commands.
  var activeAgent: ClientID? { clients.last { $0.isAgent && $0.user == seatUser }?.id }

  /// Whether `gestured learn` is waiting for a gesture.
  var hasLearner: Bool { clients.contains { isServed($0) && $0.learnsUntil != nil } }

  /// The gestures whose commands some client would run.
  var commands: Set<String> { Set(clients.filter(mayRunCommands).flatMap { $0.request?.commands ?? [] }) }

  /// The newest agent at the seat that has sent its capabilities. Root is always served as a client, but
  /// root's agent counts only while root has the seat.
  var agent: Agent? {
    clients.filter { $0.user == seatUser }.compactMap { client in
      client.offer.map { Agent(id: client.id, offer: $0) }
    }.last
  }

  var agents: Agents {
    let invited = clients.filter { $0.isGreeted && $0.isAgent }
    return Agents(all: invited.map(\.id), atSeat: invited.filter { $0.user == seatUser }.map(\.id))
  }

  /// Handles a client's event. Returns the agent's line, if the event was such a line, or the pause that a
  /// served client's request asks for. A line for which `isAwaited` is true answers a question from the
  /// service, and so is not charged to its user's budget.
  mutating func handle(
    _ event: ClientEvent, of id: ClientID, _ context: inout EventContext, isAwaited: (AgentLine) -> Bool
  ) -> AgentLine? {
    switch event {
    case .connected(let user):
      let client = Client(id: id, user: user)
      throttle.chargeConnection(to: user, isServed: isServed(client), seatUser: seatUser, &context)
      accept(client, &context)
      updateReading(&context)
    case .partialLine:
      if let index = clients.firstIndex(where: { $0.id == id }) {
        charge(Throttle.Cost.line, toClientAt: index, &context)
      }
    case .closed: clients.removeAll { $0.id == id }
    case .line(let line):
      guard let index = clients.firstIndex(where: { $0.id == id }) else { break }
      if clients[index].isAgent {
        let line = AgentLine(line)
        if line.map(isAwaited) != true { charge(Throttle.Cost.of(line), toClientAt: index, &context) }
        return line.flatMap { admit($0, ofClientAt: index, &context) ? $0 : nil }
      } else if clients[index].request == nil, let request = SubscribeRequest(line: line) {
        clients[index].request = request
        // Learning replaces the recognizers twice, so it costs as much as two personal files.
        if request.topics.contains(.learn) {
          clients[index].learnsUntil = context.now + Settings.learningTime + .seconds(1)
          charge(Throttle.Cost.file * 2, toClientAt: index, &context)
        }
        if let pause = request.pause, isServed(clients[index]) { return .personal(.pause(pause)) }
      } else {
        drop(id, &context)
      }
    }
    return nil
  }

  /// Makes the host read only from the clients that are served and within their user's budget. Call this
  /// method at the deadline, and when the seat's user has changed.
  mutating func updateReading(_ context: inout EventContext) {
    throttle.update(seatUser: seatUser, &context)
    deadline = throttle.deadline
    while let learner = clients.first(where: { $0.learnsUntil.map { $0 <= context.now } == true }) {
      drop(learner.id, &context)
      context.needsRefresh = true
    }
    for index in clients.indices {
      if let time = clients[index].resumesAt, time <= context.now { clients[index].resumesAt = nil }
      deadline = earliest(deadline, earliest(clients[index].resumesAt, clients[index].learnsUntil))
      let isRead = isServed(clients[index]) && clients[index].resumesAt == nil
      if isRead != clients[index].isRead {
        context.effects.append(.socket(.setReading(isRead, of: clients[index].id)))
      }
      clients[index].isRead = isRead
    }
  }

  /// Sends the greeting to each client that has newly become served. The events in `state` are sent after the
  /// statuses.
  mutating func greet(hierarchy: (EventContext) -> [String], state: [Event], _ context: inout EventContext) {
    for index in clients.indices where isServed(clients[index]) && !clients[index].isGreeted {
      guard let request = clients[index].request else { continue }
      clients[index].isGreeted = true
      let tree = request.topics.contains(.describe) ? hierarchy(context) : []
      let page = request.page.flatMap {
        context.files.text(of: $0, isForSeat: clients[index].user == seatUser)
      }
      let last: [Event] = page.map { [.page($0), .end] } ?? [.end]
      let greeting =
        [.hello(version: SubscribeRequest.version), .invitation] + context.status.entries.map(Event.status)
        + state + tree.map(Event.tree) + last
      context.effects += greeting.filter(request.includes).map { .send($0, to: clients[index].id) }
    }
  }

  func publish(_ event: Event, _ context: inout EventContext) {
    let runner =
      if case .command(let update) = event { self.runner(of: update.name) } else {
        event.needsUnlockedScreen ? activeAgent : nil
      }
    for client in clients
    where client.isGreeted && isServed(client)
      && (client.id == runner || client.request?.includes(event) == true)
    {
      context.effects.append(.send(event, to: client.id))
    }
  }

  private func isServed(_ client: Client) -> Bool { client.user == 0 || client.user == seatUser }

  /// Returns whether a client may be told to run commands. The user at the seat can define any gesture, so
  /// root's clients run commands only while root has the seat or the seat is empty.
  private func mayRunCommands(_ client: Client) -> Bool {
    client.user == seatUser ?? 0 && (!client.isAgent || client.id == activeAgent)
  }

  /// The one client that runs a gesture's command: the active agent, or else the newest client that asked for it.
  private func runner(of gesture: String) -> ClientID? {
    let asks = { (client: Client) in
      mayRunCommands(client) && client.request?.commands.contains(gesture) == true
    }
    return (clients.last { $0.isAgent && asks($0) } ?? clients.last(where: asks))?.id
  }

  private mutating func charge(_ cost: Duration, toClientAt index: Int, _ context: inout EventContext) {
    guard let time = throttle.charge(cost, to: clients[index].user, at: context.now) else { return }
    clients[index].resumesAt = time
    updateReading(&context)
  }

  /// Applies the rate limit to an agent's line, and returns whether the daemon should act on the line.
  private mutating func admit(_ line: AgentLine, ofClientAt index: Int, _ context: inout EventContext) -> Bool
  {
    switch line {
    case .answer, .lock: return true
    case .personal where !clients[index].isGreeted: return false
    // The lines of a personal file are not counted, because the file's size has a limit of its own.
    case .personal(.setting): return true
    case .personal(.pause) where !isServed(clients[index]): return false
    case .personal(.commands(let names)): clients[index].request?.commands = names
    case .offer(let offer): clients[index].offer = offer
    case .personal: break
    }
    if clients[index].changes.add(at: context.now) <= Self.changeLimit { return true }
    drop(clients[index].id, &context)
    return false
  }

  private mutating func accept(_ client: Client, _ context: inout EventContext) {
    guard clients.count(where: { $0.user == client.user }) < Self.limitPerUser else {
      return drop(client.id, &context)
    }
    // Users who are not served must not be able to crowd out the one who is.
    if clients.count >= Self.clientLimit, isServed(client),
      let other = clients.first(where: { !isServed($0) })
    {
      drop(other.id, &context)
    }
    if clients.count < Self.clientLimit { clients.append(client) } else { drop(client.id, &context) }
  }

  mutating func drop(_ id: ClientID, _ context: inout EventContext) {
    clients.removeAll { $0.id == id }
    context.effects.append(.disconnect(id))
  }
}
