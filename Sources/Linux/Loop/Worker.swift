import Glibc

/// The size of a worker's stack in bytes. With the default of 8 MiB, the kernel may make a whole 2 MiB huge
/// page resident.
private let stackSize = 256 << 10

/// A thread for work that can block, fed by a bounded queue. Submitting an item neither waits for the work
/// nor allocates.
package final class Worker<Item: Sendable> {
  /// The state that the submitting thread and the worker thread share. The mutex guards every field that
  /// changes.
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

  /// Starts the thread. When `capacity` items are waiting, submitting another one drops the oldest.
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

/// Wraps a closure so that it can be passed to a pthread entry point, which cannot be generic.
private final class Task {
  let run: () -> Void

  init(run: @escaping () -> Void) { self.run = run }
}

private func runTask(_ task: UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? {
  if let task { Unmanaged<Task>.fromOpaque(task).takeRetainedValue().run() }
  return nil
}
