import Formats
import Gestures
import Glibc
import Linux
import Text
import Wire

/// A client of the service's socket, which receives events and reconnects when the service restarts.
package final class ServiceClient {
  /// The delay before the first attempt to reconnect. The delay doubles with each attempt, up to
  /// `longestRetryDelay`.
  private static let firstRetryDelay = Duration.milliseconds(200)
  private static let longestRetryDelay = Duration.seconds(3)
  /// How long to wait for an answer. The service ignores users whom it does not serve, so a longer silence
  /// means that this user is refused.
  private static let timeout = Duration.seconds(3)
  /// After this many connections in a row have closed within `timeout`, the client reports a fault instead of
  /// assuming that the service is restarting.
  private static let dropLimit = 3

  package static let refusal =
    "the service answers only root and the user who is logged in at this machine's screen; use sudo"

  /// The client's subscription. A change causes a reconnection, except when an agent keeps its topics. The
  /// agent then sends a `commands` line instead, so that the service keeps the agent's personal settings.
  package var request: SubscribeRequest {
    didSet {
      guard request != oldValue else { return }
      guard isInvited, request.topics == oldValue.topics else { return connection?.close() ?? () }
      send(.personal(.commands(request.commands)))
    }
  }
  package var onEvent: (Event) -> Void = { _ in }
  /// Called with each line that is valid JSON, even if the line is not a known event.
  package var onLine: ((String) -> Void)?
  /// Called once for each connection that the service leaves unanswered.
  package var onSilence: () -> Void = {}
  /// Called when the service has closed the connection, as it does when it stops.
  package var onDisconnect: () -> Void = {}
  /// Called with a message for the log when the service has answered, or has begun to drop every connection.
  package var onLogMessage: (String) -> Void = { _ in }
  private let loop: EventLoop
  private var connectedAt = Instant.zero
  private var drops = 0
  private var connection: Connection?
  private var isInvited = false
  private var retry: (any Timer)?
  private var silenceTimer: (any Timer)?
  private var retryDelay = firstRetryDelay
  /// Watches for the socket to reappear while the service is not running, so that the client need not poll.
  private var socketWatcher: FileWatcher?

  package init(_ request: SubscribeRequest, on loop: EventLoop) throws(SystemError) {
    self.request = request
    self.loop = loop
    retry = try loop.timer { [unowned self] in connect() }
    silenceTimer = try loop.timer { [unowned self] in onSilence() }
    connect()
  }

  package var isConnected: Bool { connection != nil }

  /// Sends an agent's line. The line is dropped unless the service has sent `invitation` on this connection.
  package func send(_ line: AgentLine) { if isInvited { connection?.send(Array(line.text.utf8)) } }

  /// Connects once, and returns the service's events up to the `end` event. The result is nil if no service
  /// runs, and empty if the service does not answer. An incomplete answer throws an error.
  package static func ask(_ request: SubscribeRequest) throws(SystemError) -> [Event]? {
    let loop = try EventLoop()
    let client = try ServiceClient(request, on: loop)
    guard client.isConnected else { return nil }
    var events: [Event] = []
    var isComplete = false
    client.onEvent = { event in
      if case .hello = event { events = [] }
      isComplete = isComplete || event == .end
      if isComplete { loop.stop() } else { events.append(event) }
    }
    let limit = try loop.timer(loop.stop)
    limit.due = .now + timeout
    defer { withExtendedLifetime((client, limit)) {} }
    try loop.run()
    guard isComplete || events.isEmpty && client.drops == 0 else {
      throw SystemError(
        "get a whole answer from the service", code: client.drops == 0 ? ETIMEDOUT : ECONNRESET)
    }
    return events
  }

  private func connect() {
    let connection: Connection
    do { connection = try Connection(to: RuntimeFolder.socket, on: loop) } catch {
      return error.code == ENOENT || error.code == ECONNREFUSED ? waitForService() : scheduleRetry()
    }
    self.connection = connection
    socketWatcher = nil
    connectedAt = .now
    connection.onClose = { [unowned self] in
      drops = .now < connectedAt + Self.timeout ? drops + 1 : 0
      if drops == 0 { retryDelay = Self.firstRetryDelay }
      if drops == Self.dropLimit {
        onLogMessage("the service drops each connection; see journalctl -u gestured")
      }
      scheduleRetry()
      onDisconnect()
    }
    connection.onLine = { [unowned self] in receive($0) }
    connection.send(Array(request.line.utf8))
    silenceTimer?.due = .now + Self.timeout
  }

  private func receive(_ line: ArraySlice<UInt8>) {
    if drops < Self.dropLimit { retryDelay = Self.firstRetryDelay }
    silenceTimer?.due = nil
    guard let json = JSON(line) else { return }
    onLine?(String(decoding: line, as: UTF8.self).printable)
    guard let event = Event(json) else { return }
    if case .hello = event, drops < Self.dropLimit { onLogMessage("connected to the service") }
    if event == .invitation { isInvited = true }
    onEvent(event)
  }

  /// Waits for the socket to appear. The client also retries until the delay reaches its maximum, because the
  /// socket may have been created before the watcher, or may not be listening yet.
  private func waitForService() {
    guard socketWatcher?.isArmed != true || retryDelay < Self.longestRetryDelay else { return }
    socketWatcher =
      socketWatcher
      ?? (try? FileWatcher(RuntimeFolder.socket, on: loop) { [unowned self] in
        retryDelay = Self.firstRetryDelay
        retry?.due = .now
      })
    scheduleRetry()
  }

  private func scheduleRetry() {
    connection = nil
    isInvited = false
    silenceTimer?.due = nil
    retry?.due = .now + retryDelay
    retryDelay = min(retryDelay * 2, Self.longestRetryDelay)
  }
}
