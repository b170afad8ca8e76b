import CLinux
import Gestures
import Glibc

/// A D-Bus connection on the event loop. No call waits for its answer.
package final class Bus {
  /// An interface of an object of a service.
  package struct Endpoint: Sendable {
    package let service: String
    let path: String
    let interface: String

    /// The interface has the service's name unless another is given.
    package init(_ service: String, _ path: String, _ interface: String? = nil) {
      (self.service, self.path, self.interface) = (service, path, interface ?? service)
    }
  }

  /// Receives a message's values, or nil for an error.
  private final class Receiver {
    let receive: ([BusValue]?) -> Void

    init(_ receive: @escaping ([BusValue]?) -> Void) { self.receive = receive }

    func take(_ message: OpaquePointer?) {
      receive(
        message.flatMap { sd_bus_message_is_method_error($0, nil) == 0 ? BusValue.readAll(from: $0) : nil })
    }
  }

  /// Microseconds to wait for an answer. Starting a service on demand can take a few seconds.
  private static let patience: UInt64 = 5_000_000
  private static let daemon = Endpoint("org.freedesktop.DBus", "/org/freedesktop/DBus")

  /// The names given to `follow` that have an owner.
  package private(set) var owned: Set<String> = []
  /// Called once if the connection breaks.
  package var onLoss: () -> Void = {}
  private let connection: OpaquePointer
  private var listeners: [Receiver] = []
  private var watch: EventLoop.Watch?
  private var timer: EventLoop.Timer?

  /// Nil if there is no such bus.
  package init?(isSystem: Bool, on loop: EventLoop) {
    var connection: OpaquePointer?
    _ = isSystem ? sd_bus_open_system(&connection) : sd_bus_open_user(&connection)
    guard let connection else { return nil }
    self.connection = connection
    watch = loop.watch(sd_bus_get_fd(connection)) { [unowned self] in process() }
    timer = loop.timer { [unowned self] in process() }
    schedule()
  }

  deinit {
    watch = nil
    sd_bus_close_unref(connection)
  }

  /// `reply` gets nil if the call fails.
  package func call(
    _ endpoint: Endpoint, _ method: String, _ arguments: [BusValue] = [],
    reply: @escaping ([BusValue]?) -> Void = { _ in }
  ) {
    var message: OpaquePointer?
    sd_bus_message_new_method_call(
      connection, &message, endpoint.service, endpoint.path, endpoint.interface, method)
    guard let message else { return reply(nil) }
    defer { sd_bus_message_unref(message) }
    for argument in arguments { argument.append(to: message) }
    let receiver = Unmanaged.passRetained(Receiver(reply))
    let onReply: sd_bus_message_handler_t = { message, receiver, _ in
      if let receiver { Unmanaged<Receiver>.fromOpaque(receiver).takeRetainedValue().take(message) }
      return 0
    }
    if sd_bus_call_async(connection, nil, message, onReply, receiver.toOpaque(), Self.patience) < 0 {
      receiver.takeRetainedValue().take(nil)
    }
    schedule()
  }

  package func property(_ name: String, of endpoint: Endpoint, reply: @escaping (BusValue?) -> Void) {
    let properties = Endpoint(endpoint.service, endpoint.path, "org.freedesktop.DBus.Properties")
    call(properties, "Get", [.text(endpoint.interface), .text(name)]) { reply($0?.first) }
  }

  /// Calls `handler` with the values of each signal that a match rule selects.
  package func onSignal(_ rule: String, _ handler: @escaping ([BusValue]) -> Void) {
    let receiver = Receiver { handler($0 ?? []) }
    listeners.append(receiver)
    let onSignal: sd_bus_message_handler_t = { message, receiver, _ in
      if let receiver { Unmanaged<Receiver>.fromOpaque(receiver).takeUnretainedValue().take(message) }
      return 0
    }
    sd_bus_add_match_async(
      connection, nil, "type='signal'," + rule, onSignal, nil, Unmanaged.passUnretained(receiver).toOpaque())
    schedule()
  }

  /// Keeps `owned` true for a name.
  package func follow(_ name: String, onChange: @escaping () -> Void = {}) {
    let note = { [unowned self] (isOwned: Bool) in
      if isOwned { owned.insert(name) } else { owned.remove(name) }
      onChange()
    }
    onSignal("sender='\(Self.daemon.service)',member='NameOwnerChanged',arg0='\(name)'") {
      note($0.last != .text(""))
    }
    call(Self.daemon, "NameHasOwner", [.text(name)]) { note($0 == [.flag(true)]) }
  }

  /// `name` as the last part of an object path under `prefix`.
  package static func path(_ prefix: String, _ name: String) -> String {
    var path: UnsafeMutablePointer<CChar>?
    sd_bus_path_encode(prefix, name, &path)
    defer { free(path) }
    return String(nullable: path) ?? prefix
  }

  private func process() {
    sd_bus_process(connection, nil)
    schedule()
  }

  private func schedule() {
    var timeout = UInt64.max
    guard sd_bus_get_timeout(connection, &timeout) >= 0 else {
      guard watch != nil else { return }
      (watch, timer) = (nil, nil)
      return onLoss()
    }
    watch?.wantsOutput = max(sd_bus_get_events(connection), 0) & POLLOUT != 0
    timer?.due = Int64(exactly: timeout).map(Instant.init(microseconds:))
  }
}
