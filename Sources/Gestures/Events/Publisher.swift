/// A stream of values, delivered synchronously to each listener in the order of subscription.
public struct Publisher<Output> {
  private let attach: (@escaping (Output) -> Void) -> Subscription

  init(_ attach: @escaping (@escaping (Output) -> Void) -> Subscription) { self.attach = attach }

  /// Calls `listener` with each value, until the subscription is cancelled.
  @discardableResult
  public func sink(_ listener: @escaping (Output) -> Void) -> Subscription { attach(listener) }

  /// The values, transformed.
  public func map<Other>(_ transform: @escaping (Output) -> Other) -> Publisher<Other> {
    Publisher<Other> { listener in sink { listener(transform($0)) } }
  }

  /// The values that pass a test.
  public func filter(_ isIncluded: @escaping (Output) -> Bool) -> Publisher {
    Publisher { listener in sink { if isIncluded($0) { listener($0) } } }
  }

  /// The values of all `publishers`, in the order in which they happen.
  public static func merge(_ publishers: [Publisher]) -> Publisher {
    Publisher { listener in
      let subscriptions = publishers.map { $0.sink(listener) }
      return Subscription { for subscription in subscriptions { subscription.cancel() } }
    }
  }
}

/// A listener's attachment. Dropping it keeps the listener attached.
public final class Subscription {
  private var detach: (() -> Void)?

  init(_ detach: @escaping () -> Void) { self.detach = detach }

  /// Detaches and releases the listener, at once, even in the middle of a delivery.
  public func cancel() {
    let detach = self.detach
    self.detach = nil
    detach?()
  }
}

/// The sending end of a publisher.
package final class Subject<Output> {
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
