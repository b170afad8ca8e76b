import Glibc

/// Bytes of stack for a worker. Of the default 8 MiB, the kernel may make a whole 2 MiB huge page resident.
private let stackSize = 256 << 10

/// A thread for work that can block, behind a bounded queue. Giving it work neither waits nor allocates.
package final class Worker<Item: Sendable> {
  /// What the two threads share. The mutex guards every field that changes.
  private final class Queue: @unchecked Sendable {
    let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)
    let perform: @Sendable (Item) -> Void
    var items: [Item] = []
    var isBusy = false
    var isClosed = false

    init(_ perform: @escaping @Sendable (Item) -> Void) {
      self.perform = perform
      pthread_mutex_init(mutex, nil)
      pthread_cond_init(changed, nil)
    }

    deinit {
      mutex.deallocate()
      changed.deallocate()
    }

    func change(_ edit: () -> Void) {
      pthread_mutex_lock(mutex)
      edit()
      pthread_mutex_unlock(mutex)
      pthread_cond_broadcast(changed)
    }

    func serve() {
      while true {
        var item: Item?
        change {
          while items.isEmpty, !isClosed { pthread_cond_wait(changed, mutex) }
          item = items.isEmpty ? nil : items.removeFirst()
          isBusy = item != nil
        }
        guard let item else { return }
        perform(item)
        change { isBusy = false }
      }
    }
  }

  private let queue: Queue
  private let capacity: Int

  /// When `capacity` items wait, a new one pushes out the oldest.
  package init(capacity: Int, perform: @escaping @Sendable (Item) -> Void) throws(SystemError) {
    queue = Queue(perform)
    self.capacity = capacity
    queue.items.reserveCapacity(capacity)
    var thread = pthread_t()
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, stackSize)
    let task = Unmanaged.passRetained(Task(run: queue.serve))
    let code = pthread_create(&thread, &attributes, runTask, task.toOpaque())
    guard code == 0 else {
      task.release()
      throw SystemError("start a thread", code: code)
    }
    pthread_detach(thread)
  }

  deinit { queue.change { queue.isClosed = true } }

  package func submit(_ item: Item) {
    queue.change {
      if queue.items.count == capacity { queue.items.removeFirst() }
      queue.items.append(item)
    }
  }

  /// Waits until all work is done, for at most `seconds`.
  package func finish(within seconds: Int) {
    var limit = timespec()
    clock_gettime(CLOCK_REALTIME, &limit)
    limit.tv_sec += seconds
    pthread_mutex_lock(queue.mutex)
    defer { pthread_mutex_unlock(queue.mutex) }
    while queue.isBusy || !queue.items.isEmpty {
      guard pthread_cond_timedwait(queue.changed, queue.mutex, &limit) == 0 else { return }
    }
  }
}

/// A closure in a form that a thread's entry point, which cannot be generic, can take.
private final class Task {
  let run: () -> Void

  init(run: @escaping () -> Void) { self.run = run }
}

private func runTask(_ task: UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? {
  if let task { Unmanaged<Task>.fromOpaque(task).takeRetainedValue().run() }
  return nil
}
