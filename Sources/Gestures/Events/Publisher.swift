/// A stream of values, delivered synchronously to each listener in the order of subscription.
public struct Publisher<Output> {
  private let attach: (@escaping (Output) -> Void) -> Subscription

  init(_ attach: @escaping (@escaping (Output) -> Void) -> Subscription) { self.attach = attach }

  /// Calls `listener` with each value, until the subscription is cancelled.
  @discardableResult
  public func sink(_ listener: @escaping (Output) -> Void) -> Subscription { attach(listener) }

  /// Returns a publisher of this publisher's values, each passed through `transform`.
  public func map<Other>(_ transform: @escaping (Output) -> Other) -> Publisher<Other> {
    Publisher<Other> { listener in sink { listener(transform($0)) } }
  }

  /// Returns a publisher of the values for which `isIncluded` returns true.
  public func filter(_ isIncluded: @escaping (Output) -> Bool) -> Publisher {
    Publisher { listener in sink { if isIncluded($0) { listener($0) } } }
  }

  /// Returns a publisher of the values of all `publishers`, in the order in which the values are sent.
  public static func merge(_ publishers: [Publisher]) -> Publisher {
    Publisher { listener in
      let subscriptions = publishers.map { $0.sink(listener) }
      return Subscription { for subscription in subscriptions { subscription.cancel() } }
    }
  }
}

/// A handle with which a listener can be detached from a publisher. The listener stays attached if the handle
/// is discarded.
public final class Subscription {
  private var detach: (() -> Void)?

  init(_ detach: @escaping () -> Void) { self.detach = detach }

  /// Detaches and releases the listener immediately, even while a value is being delivered.
  public func cancel() {
    let detach = self.detach
    self.detach = nil
    detach?()
  }
}

/// The source of a publisher, which keeps the listeners and sends values to them.
package final class Subject<Output> {
  /// One listener's closure, in an object so that it can be cleared while a value is being delivered.
  private final class Listener {
    var receive: ((Output) -> Void)?
  }

  private var listeners: [Listener] = []

  package init() {}

  package var publisher: Publisher<Output> {
    Publisher { [self] receive in
      let listener = Listener()
      listener.receive = receive
      listeners.append(listener)
      return Subscription { [weak self, weak listener] in
        listener?.receive = nil
        self?.listeners.removeAll { $0 === listener }
      }
    }
  }

  package func send(_ value: Output) {
    for listener in listeners {
      let receive = listener.receive
      receive?(value)
    }
  }
}
