import CLinux
import Glibc
import Synchronization

/// A queue that carries items from any thread to the event loop, which it wakes with an eventfd.
package final class Mailbox<Item: Sendable>: Sendable {
  private let items = Mutex<[Item]>([])
  private let wakeup: Descriptor

  package init() throws(SystemError) {
    wakeup = Descriptor(
      owning: try attempt("create a mailbox") { eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK)) })
  }

  package func post(_ item: Item) {
    items.withLock { $0.append(item) }
    eventfd_write(wakeup.number, 1)
  }

  /// Calls `receive` with each item on the loop, for as long as the returned watch is kept.
  package func deliver(on loop: EventLoop, to receive: @escaping (Item) -> Void) throws(SystemError) -> Watch
  {
    try Watch(wakeup.number, of: wakeup, on: loop) { [self] in
      var count: eventfd_t = 0
      eventfd_read(wakeup.number, &count)
      // `remove(at:)` is used because `removeFirst` allocates in generic code.
      while let item = items.withLock({ $0.isEmpty ? nil : $0.remove(at: 0) }) { receive(item) }
    }
  }
}
