/// The target of a D-Bus call: a service, an object path and an interface.
package struct Endpoint: Equatable, Sendable {
  package let service: String
  package let path: String
  package let interface: String
  /// How long a call waits for its answer. Starting a service on demand can take a few seconds.
  private(set) var timeout = Duration.seconds(5)

  /// Creates an endpoint. The interface has the service's name unless `interface` is given.
  package init(_ service: String, _ path: String, _ interface: String? = nil) {
    self.service = service
    self.path = path
    self.interface = interface ?? service
  }

  /// This endpoint with a long timeout, for a call that is made only once, to a desktop that may be busy with
  /// its login.
  package var patiently: Endpoint {
    var endpoint = self
    endpoint.timeout = .seconds(600)
    return endpoint
  }

  fileprivate var properties: Endpoint {
    var endpoint = Endpoint(service, path, "org.freedesktop.DBus.Properties")
    endpoint.timeout = timeout
    return endpoint
  }
}

/// A D-Bus connection, or a stand-in for one in a test. Every call is asynchronous.
package protocol MessageBus: AnyObject {
  /// The name by which others can call this connection.
  var uniqueName: String { get }

  /// Calls a method. `reply` receives the returned values, or nil if the call fails.
  func call(
    _ endpoint: Endpoint, _ method: String, _ arguments: [BusValue], reply: @escaping ([BusValue]?) -> Void)

  /// Tracks the owner of a bus name, so that `isOwned` stays current. `onChange` is called at the bus's first
  /// answer, unless that answer has already arrived, and at each change of owner.
  func follow(_ name: String, onChange: @escaping () -> Void)

  /// Whether a name that is followed has an owner.
  func isOwned(_ name: String) -> Bool

  /// Calls `handler` with the values of each signal that the current owner of `service` sends and that `rule`
  /// selects. `rule` is the rest of a D-Bus match rule.
  func onSignal(from service: String, matching rule: String, _ handler: @escaping ([BusValue]) -> Void)

  /// Exports a method that has no result. Only calls from the current owner of `service` reach `handler`.
  func onCall(
    from service: String, to method: String, at path: String, _ handler: @escaping ([BusValue]) -> Void)
}

extension MessageBus {
  package func call(_ endpoint: Endpoint, _ method: String, _ arguments: [BusValue] = []) {
    call(endpoint, method, arguments) { _ in }
  }

  package func follow(_ name: String) { follow(name) {} }

  package func property(_ name: String, of endpoint: Endpoint, reply: @escaping (BusValue?) -> Void) {
    call(endpoint.properties, "Get", [.text(endpoint.interface), .text(name)]) { reply($0?.first) }
  }

  package func properties(of endpoint: Endpoint, reply: @escaping ([String: BusValue]?) -> Void) {
    call(endpoint.properties, "GetAll", [.text(endpoint.interface)]) {
      if case .dictionary(let values) = $0?.first { reply(values) } else { reply(nil) }
    }
  }

  package func set(_ name: String, of endpoint: Endpoint, to value: BusValue) {
    call(endpoint.properties, "Set", [.text(endpoint.interface), .text(name), .variant(value)])
  }
}
