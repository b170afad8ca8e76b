import Engine
import Glibc
import LinuxIO

/// A listener on the daemon's socket that comes back when the service restarts.
final class ServiceClient {
  /// The first pause before connecting again. It doubles up to `longestPause`.
  private static let firstPause = Duration.milliseconds(200)
  private static let longestPause = Duration.seconds(3)
  /// How long an answer may take before the silence means that this user is not served.
  private static let patience = Duration.seconds(3)

  static let refusal = "the service answers only root and the user at the active seat; use sudo"

  /// Changing it makes a new connection.
  var interests: Interests { didSet { if interests != oldValue { connection?.close() } } }
  /// Called once for each connection that the service leaves unanswered.
  var onSilence: () -> Void = {}
  private let loop: EventLoop
  private let onMessage: (Message) -> Void
  private var connection: Connection?
  private var retry: EventLoop.Timer?
  private var silence: EventLoop.Timer?
  private var pause = firstPause
  /// Set while the service is away, and wakes the client when its socket returns.
  private var socketWatcher: FileWatcher?

  init(_ interests: Interests, on loop: EventLoop, onMessage: @escaping (Message) -> Void) {
    (self.interests, self.loop, self.onMessage) = (interests, loop, onMessage)
    retry = loop.timer { [unowned self] in connect() }
    silence = loop.timer { [unowned self] in onSilence() }
    connect()
  }

  var isConnected: Bool { connection != nil }

  /// Gives up on a service that is away.
  func stop() { (retry, socketWatcher) = (nil, nil) }

  /// The service's messages on a topic that ends: nil if no service runs, and none if it does not answer.
  static func ask(_ topic: Interests.Topic) throws(SystemError) -> [Message]? {
    let loop = try EventLoop()
    var messages: [Message] = []
    let client = ServiceClient(Interests([topic]), on: loop) {
      if $0.event == "end" { loop.stop() } else { messages.append($0) }
    }
    guard client.isConnected else { return nil }
    let limit = loop.timer(loop.stop)
    limit.start(after: patience)
    withExtendedLifetime((client, limit)) { loop.run() }
    return messages
  }

  private func connect() {
    let connection: Connection
    do { connection = try Connection(to: RuntimeFolder.socket, on: loop) } catch {
      return error.code == ENOENT || error.code == ECONNREFUSED ? waitForService() : wait()
    }
    (self.connection, socketWatcher) = (connection, nil)
    connection.onClose = { [unowned self] in wait() }
    connection.onLine = { [unowned self] line in
      pause = Self.firstPause
      silence?.due = nil
      if let message = Message(line) { onMessage(message) }
    }
    connection.send(Array(interests.line.utf8))
    silence?.start(after: Self.patience)
  }

  /// The tries before it falls silent cover a socket that came before the watcher, or is not yet listening.
  private func waitForService() {
    guard socketWatcher?.isArmed != true || pause < Self.longestPause else { return }
    socketWatcher =
      socketWatcher
      ?? (try? FileWatcher(RuntimeFolder.socket, on: loop) { [unowned self] in
        pause = Self.firstPause
        retry?.start(after: .zero)
      })
    wait()
  }

  private func wait() {
    connection = nil
    silence?.due = nil
    retry?.start(after: pause)
    pause = min(pause * 2, Self.longestPause)
  }
}
