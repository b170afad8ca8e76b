import CLinux
import Glibc

/// A D-Bus connection on the event loop.
package final class Bus: MessageBus {
  /// A closure in the form that sd-bus can call back.
  private final class Receiver {
    let receive: (OpaquePointer) -> Void

    init(_ receive: @escaping (OpaquePointer) -> Void) { self.receive = receive }

    static func pass(_ message: OpaquePointer?, to context: UnsafeMutableRawPointer?) {
      guard let message, let context else { return }
      let receiver = Unmanaged<Receiver>.fromOpaque(context).takeUnretainedValue()
      withExtendedLifetime(receiver) { receiver.receive(message) }
    }
  }

  private static let daemon = Endpoint("org.freedesktop.DBus", "/org/freedesktop/DBus")
  /// The sender name of the signals that sd-bus generates about the connection itself.
  private static let local = "org.freedesktop.DBus.Local"

  private let connection: OpaquePointer
  /// The unique name that owns each followed name. The bus's two built-in names are preset, because no client
  /// can own them.
  private var owners = [daemon.service: daemon.service, local: local]
  /// The callbacks to run when the owner of each followed name changes.
  private var followers: [String: [() -> Void]] = [:]
  private var listeners: [Receiver] = []

  package init(isSystem: Bool, on loop: EventLoop) throws(SystemError) {
    var connection: OpaquePointer?
    let action = "connect to the \(isSystem ? "system" : "session") bus"
    let code = isSystem ? sd_bus_open_system(&connection) : sd_bus_open_user(&connection)
    guard let connection else { throw SystemError(action, code: -code) }
    self.connection = connection
    try check(action, sd_bus_attach_event(connection, loop.handle, Int32(EventLoop.Priority.normal.rawValue)))
  }

  deinit { sd_bus_close_unref(connection) }

  package var uniqueName: String {
    var name: UnsafePointer<CChar>?
    sd_bus_get_unique_name(connection, &name)
    return String(nullable: name) ?? ""
  }

  /// Returns an object path under `prefix`, with `name` escaped as its last component.
  package static func path(_ prefix: String, _ name: String) -> String {
    var path: UnsafeMutablePointer<CChar>?
    sd_bus_path_encode(prefix, name, &path)
    defer { free(path) }
    return String(nullable: path) ?? prefix
  }

  /// Calls `made` once the bus has answered. Calls `lost`, at most once, if the bus does not answer or the
  /// connection breaks.
  package func onConnection(made: @escaping () -> Void, lost: @escaping () -> Void) {
    var isLost = false
    let lose = {
      guard !isLost else { return }
      isLost = true
      lost()
    }
    listen(to: Self.local, "member='Disconnected'") { _ in lose() }
    call(Self.daemon, "GetId", []) { $0 == nil ? lose() : made() }
  }

  /// Runs the loop until the bus has reported the owner of each name that is followed so far. The bus answers
  /// in order, so one more call marks the end.
  package func awaitOwners(on loop: EventLoop) throws(SystemError) {
    call(Self.daemon, "GetId", []) { _ in loop.stop() }
    try loop.run()
  }

  package func call(
    _ endpoint: Endpoint, _ method: String, _ arguments: [BusValue], reply: @escaping ([BusValue]?) -> Void
  ) {
    var message: OpaquePointer?
    sd_bus_message_new_method_call(
      connection, &message, endpoint.service, endpoint.path, endpoint.interface, method)
    guard let message else { return reply(nil) }
    defer { sd_bus_message_unref(message) }
    for argument in arguments { argument.append(to: message) }
    let receiver = Unmanaged.passRetained(
      Receiver { reply(sd_bus_message_is_method_error($0, nil) == 0 ? BusValue.readAll(from: $0) : nil) })
    let onReply: sd_bus_message_handler_t = { message, receiver, _ in
      if let message, let receiver {
        Unmanaged<Receiver>.fromOpaque(receiver).takeRetainedValue().receive(message)
      }
      return 0
    }
    let microseconds = UInt64(endpoint.timeout.components.seconds) * 1_000_000
    if sd_bus_call_async(connection, nil, message, onReply, receiver.toOpaque(), microseconds) < 0 {
      receiver.release()
      reply(nil)
    }
  }

  package func follow(_ name: String, onChange: @escaping () -> Void) {
    let isFollowed = followers[name] != nil
    followers[name, default: []].append(onChange)
    guard !isFollowed else { return }
    let note = { [weak self] (owner: String?) in
      self?.owners[name] = owner == "" ? nil : owner
      for follower in self?.followers[name] ?? [] { follower() }
    }
    listen(to: Self.daemon.service, "member='NameOwnerChanged',arg0='\(name)'") { note($0.last?.text) }
    call(Self.daemon, "GetNameOwner", [.text(name)]) { note($0?.first?.text) }
  }

  package func isOwned(_ name: String) -> Bool { owners[name] != nil }

  package func onSignal(
    from service: String, matching rule: String, _ handler: @escaping ([BusValue]) -> Void
  ) {
    follow(service)
    listen(to: service, rule, handler)
  }

  package func onCall(
    from service: String, to method: String, at path: String, _ handler: @escaping ([BusValue]) -> Void
  ) {
    follow(service)
    let context = keepReceiver { [unowned self] message in
      guard isFrom(service, message), sd_bus_message_is_method_call(message, nil, method) > 0 else { return }
      handler(BusValue.readAll(from: message))
    }
    let onCall: sd_bus_message_handler_t = { message, context, _ in
      Receiver.pass(message, to: context)
      var reply: OpaquePointer?
      defer { sd_bus_message_unref(reply) }
      if sd_bus_message_new_method_return(message, &reply) >= 0 { sd_bus_message_send(reply) }
      return 1
    }
    sd_bus_add_object(connection, nil, path, onCall, context)
  }

  private func listen(to service: String, _ rule: String, _ handler: @escaping ([BusValue]) -> Void) {
    let context = keepReceiver { [unowned self] message in
      guard isFrom(service, message) else { return }
      withExtendedLifetime(self) { handler(BusValue.readAll(from: message)) }
    }
    let onSignal: sd_bus_message_handler_t = { message, context, _ in
      Receiver.pass(message, to: context)
      return 0
    }
    sd_bus_add_match_async(
      connection, nil, "type='signal',sender='\(service)'," + rule, onSignal, nil, context)
  }

  /// Returns whether the current owner of `service` sent a message. sd-bus does not check a well-known sender
  /// name, and a message that is addressed directly to this connection bypasses the bus's match rules.
  private func isFrom(_ service: String, _ message: OpaquePointer) -> Bool {
    owners[service].map { $0 == String(nullable: sd_bus_message_get_sender(message)) } ?? false
  }

  /// Keeps a callback alive, and returns the context pointer for `Receiver.pass`.
  private func keepReceiver(_ receive: @escaping (OpaquePointer) -> Void) -> UnsafeMutableRawPointer {
    let receiver = Receiver(receive)
    listeners.append(receiver)
    return Unmanaged.passUnretained(receiver).toOpaque()
  }
}
