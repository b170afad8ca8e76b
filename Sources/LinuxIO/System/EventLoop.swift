import CLinux
import Gestures
import Glibc

extension Instant {
  /// The monotonic clock, which is also the clock of input events.
  package static var now: Instant {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Instant(microseconds: Int64(time.tv_sec) * 1_000_000 + Int64(time.tv_nsec) / 1000)
  }
}

/// The one thread's loop. A touch costs it a single `epoll_wait`, and with no timer set it reads no clock.
package final class EventLoop {
  /// Calls a handler while a descriptor is ready, until it is released.
  package final class Watch {
    fileprivate let handler: () -> Void
    private let loop: EventLoop
    private let descriptor: Int32
    private let owner: AnyObject?

    fileprivate init(
      _ loop: EventLoop, _ descriptor: Int32, _ owner: AnyObject?, _ handler: @escaping () -> Void
    ) {
      (self.loop, self.descriptor, self.owner, self.handler) = (loop, descriptor, owner, handler)
    }

    /// Whether the handler also runs when the descriptor can be written.
    var wantsOutput = false { didSet { if wantsOutput != oldValue { register(EPOLL_CTL_MOD) } } }
    var wantsInput = true { didSet { if wantsInput != oldValue { register(EPOLL_CTL_MOD) } } }

    fileprivate func register(_ operation: Int32) {
      let events = (wantsInput ? EPOLLIN.rawValue : 0) | (wantsOutput ? EPOLLOUT.rawValue : 0)
      var event = epoll_event(events: events, data: epoll_data_t(fd: descriptor))
      epoll_ctl(loop.poller.number, operation, descriptor, &event)
    }

    deinit { if loop.watches[Int(descriptor)].value == nil { register(EPOLL_CTL_DEL) } }
  }

  /// Calls a handler once at `due`, unless it is released first.
  package final class Timer {
    package var due: Instant? { didSet { if due != nil { loop.mayHaveTimers = true } } }
    fileprivate let handler: () -> Void
    private let loop: EventLoop

    fileprivate init(_ loop: EventLoop, _ handler: @escaping () -> Void) {
      (self.loop, self.handler) = (loop, handler)
    }

    package func start(after delay: Duration) { due = .now + delay }
  }

  private struct Weak<Value: AnyObject> {
    weak var value: Value?
  }

  private let poller: Descriptor
  private var watches: [Weak<Watch>] = []
  private var timers: [Weak<Timer>] = []
  /// False once a look has found no timer set, so that a touch need not look again.
  private var mayHaveTimers = false
  private var isStopped = false

  package init() throws(SystemError) {
    poller = Descriptor(owning: try attempt("create an event loop") { epoll_create1(Int32(EPOLL_CLOEXEC)) })
  }

  /// `owner` is kept for as long as the watch, so that the descriptor is not closed before it.
  package func watch(_ descriptor: Int32, owner: AnyObject? = nil, _ handler: @escaping () -> Void) -> Watch {
    let watch = Watch(self, descriptor, owner, handler)
    while watches.count <= Int(descriptor) { watches.append(Weak()) }
    watches[Int(descriptor)].value = watch
    watch.register(EPOLL_CTL_DEL)
    watch.register(EPOLL_CTL_ADD)
    return watch
  }

  package func timer(_ handler: @escaping () -> Void) -> Timer {
    let timer = Timer(self, handler)
    timers.removeAll { $0.value == nil }
    timers.append(Weak(value: timer))
    return timer
  }

  /// Calls a handler at a steady pace, without making each touch pay for a timeout.
  package func every(_ interval: Duration, _ handler: @escaping () -> Void) throws(SystemError) -> Watch {
    let clock = Descriptor(
      owning: try attempt("create a timer") {
        timerfd_create(CLOCK_MONOTONIC, Int32(TFD_CLOEXEC | TFD_NONBLOCK))
      })
    let (seconds, attoseconds) = interval.components
    let period = timespec(tv_sec: Int(seconds), tv_nsec: Int(attoseconds / 1_000_000_000))
    var pace = itimerspec(it_interval: period, it_value: period)
    timerfd_settime(clock.number, 0, &pace, nil)
    return watch(clock.number, owner: clock) {
      var ticks: UInt64 = 0
      if read(clock.number, &ticks, 8) > 0 { handler() }
    }
  }

  /// Takes over these signals. Threads inherit the mask, so call it before any is started.
  package func onSignals(_ signals: [Int32], _ handler: @escaping (Int32) -> Void) throws(SystemError)
    -> Watch
  {
    var mask = sigset_t()
    for signal in signals { sigaddset(&mask, signal) }
    pthread_sigmask(SIG_BLOCK, &mask, nil)
    let queue = Descriptor(
      owning: try attempt("watch signals") { signalfd(-1, &mask, Int32(SFD_CLOEXEC | SFD_NONBLOCK)) })
    return watch(queue.number, owner: queue) {
      var info = signalfd_siginfo()
      if read(queue.number, &info, MemoryLayout.size(ofValue: info)) > 0 { handler(Int32(info.ssi_signo)) }
    }
  }

  package func stop() { isStopped = true }

  /// Runs until `stop`. Input is read before timers fire, since it may have come before they were due.
  package func run() {
    var ready = [epoll_event](repeating: epoll_event(), count: 32)
    while true {
      let timeout = mayHaveTimers ? fireTimers() : -1
      guard !isStopped else {
        isStopped = false
        return
      }
      for index in 0..<max(Int(epoll_wait(poller.number, &ready, Int32(ready.count), timeout)), 0) {
        guard let watch = watches[Int(ready[index].data.fd)].value else { continue }
        withExtendedLifetime(watch) { watch.handler() }
      }
    }
  }

  /// Lets a handler serve its descriptor again without the way through `run`. It returns false, and the
  /// handler must return, as soon as there is a timer to mind or another descriptor is ready.
  package func waitUntilAloneReady(_ descriptor: Int32) -> Bool {
    guard !mayHaveTimers, !isStopped else { return false }
    return withUnsafeTemporaryAllocation(of: epoll_event.self, capacity: 2) { ready in
      epoll_wait(poller.number, ready.baseAddress, 2, -1) == 1 && ready[0].data.fd == descriptor
    }
  }

  /// Returns the milliseconds to the next timer, or -1 if there is none.
  private func fireTimers() -> Int32 {
    while !isStopped {
      var next: Timer?
      for entry in timers {
        if let timer = entry.value, let due = timer.due, due <= next?.due ?? due { next = timer }
      }
      mayHaveTimers = next != nil
      guard let next, let due = next.due else { break }
      let wait = due.seconds(since: .now)
      guard wait <= 0 else { return Int32(min((wait * 1000).rounded(.up), Double(Int32.max))) }
      next.due = nil
      next.handler()
    }
    return -1
  }
}
