import Linux
import Wire

/// Performs the daemon's I/O on its listening socket and on the clients' connections.
final class SocketIO {
  /// The bytes reserved for one encoded event. That covers any line of a gesture, whose length varies with
  /// its numbers.
  private static let usualLine = 1024

  private var listener: Listener?
  private var connections: [ClientID: Connection] = [:]
  private var lastID = 0
  /// The last event that was sent, which `line` holds in encoded form. An event goes to the clients one after
  /// another, so it is encoded only once.
  private var encoded: Event?
  private var line: [UInt8] = []

  init() { line.reserveCapacity(Self.usualLine) }

  func listen(on loop: EventLoop, _ post: @escaping Post) {
    do {
      listener = try Listener(at: RuntimeFolder.socket, lineLimit: SubscribeRequest.lineLimit, on: loop) {
        [unowned self] in accept($0, post)
      }
    } catch {
      post(.partFailed("\(error); gestures work, but watch and the agent will not"))
    }
  }

  func send(_ event: Event, to client: ClientID) {
    if event != encoded {
      encoded = event
      line.removeAll(keepingCapacity: true)
      event.write(to: &line)
    }
    let connection = connections[client]
    connection?.send(line)
  }

  func disconnect(_ client: ClientID) {
    let connection = connections[client]
    connection?.close()
  }

  func perform(_ effect: SocketEffect, _ post: Post) {
    switch effect {
    case .setReading(let isReading, let client): connections[client]?.isReading = isReading
    case .setAccepting(let isAccepting): listener?.isAccepting = isAccepting
    case .restrict(let user):
      do { try listener?.restrict(to: user) } catch {
        post(.partFailed("\(error); mount its folder with ACLs, or any user can keep the service busy"))
      }
    }
  }

  private func accept(_ connection: Connection, _ post: @escaping Post) {
    lastID += 1
    let id = lastID
    connections[id] = connection
    connection.onLine = { post(.client(id, .line($0))) }
    connection.onPartialLine = { post(.client(id, .partialLine)) }
    connection.onClose = { [unowned self] in
      connections[id] = nil
      post(.client(id, .closed))
    }
    post(.client(id, .connected(user: connection.user)))
  }
}
