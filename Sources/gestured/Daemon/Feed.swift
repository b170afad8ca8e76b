import Engine
import Glibc
import LinuxIO

/// The socket. Clients say once what they want to hear, and can do nothing else.
final class Feed {
  /// With a full queue for each, this many hold 2 MiB.
  private static let clientLimit = 32
  /// Room for an agent, a few indicators and a dry run, while no one user can take every place.
  private static let limitPerUser = 8

  private final class Client {
    let connection: Connection
    var interests: Interests?
    var isGreeted = false

    init(_ connection: Connection) { self.connection = connection }
  }

  /// The user who is served besides root.
  var seatUser: uid_t? { didSet { admit() } }
  /// Called with the gestures for which a served client runs commands, whenever they may have changed.
  var onCommands: (Set<String>) -> Void = { _ in }
  private let board: StatusBoard
  private let hierarchy: () -> [String]
  private var listener: Listener?
  private var clients: [Client] = []
  private var line: [UInt8] = []

  init(on loop: EventLoop, board: StatusBoard, hierarchy: @escaping () -> [String]) throws(SystemError) {
    (self.board, self.hierarchy) = (board, hierarchy)
    listener = try Listener(at: RuntimeFolder.socket, lineLimit: Interests.lineLimit, on: loop) {
      [unowned self] in accept($0)
    }
    board.listeners.append { [weak self] entry in self?.broadcast(entry.write) { $0.topics.contains(.status) }
    }
  }

  func publish(_ report: Report) { broadcast(report.write) { $0.include(report) } }

  private func broadcast(_ write: (inout [UInt8]) -> Void, to isWanted: (Interests) -> Bool) {
    line.removeAll(keepingCapacity: true)
    for client in clients where isServed(client) && client.interests.map(isWanted) == true {
      if line.isEmpty { write(&line) }
      client.connection.send(line)
    }
  }

  private func isServed(_ client: Client) -> Bool {
    client.connection.user == 0 || client.connection.user == seatUser
  }

  private func accept(_ connection: Connection) {
    let client = Client(connection)
    guard clients.count(where: { $0.connection.user == connection.user }) < Self.limitPerUser else { return }
    // Users who are not served must not be able to crowd out the one who is.
    if clients.count >= Self.clientLimit, isServed(client) {
      clients.first { !isServed($0) }?.connection.close()
    }
    guard clients.count < Self.clientLimit else { return }
    clients.append(client)
    connection.onClose = { [unowned self, weak client] in
      let hadCommands = client?.interests?.commands.isEmpty == false
      clients = clients.filter { $0 !== client }
      if hadCommands { admit() }
    }
    connection.onLine = { [unowned self, weak client] line in
      guard let client else { return }
      guard client.interests == nil, let interests = Interests(line: line) else {
        return client.connection.close()
      }
      client.interests = interests
      if isServed(client) { admit() }
    }
  }

  /// Greets the clients that have come to be served.
  private func admit() {
    for client in clients where isServed(client) && !client.isGreeted {
      guard let topics = client.interests?.topics else { continue }
      client.isGreeted = true
      var greeting: [UInt8] = []
      JSONObject.write("hello", to: &greeting) { $0.add("version", Interests.version) }
      if topics.contains(.status) { for entry in board.entries { entry.write(to: &greeting) } }
      if topics.contains(.describe) {
        for text in hierarchy() { JSONObject.write("tree", to: &greeting) { $0.add("text", text) } }
      }
      if !topics.isDisjoint(with: [.status, .describe]) { JSONObject.write("end", to: &greeting) }
      client.connection.send(greeting)
    }
    onCommands(Set(clients.filter(isServed).flatMap { $0.interests?.commands ?? [] }))
  }
}
