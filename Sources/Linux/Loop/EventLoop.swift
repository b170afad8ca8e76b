import CLinux
import Gestures
import Glibc

/// A single-threaded event loop built on sd-event. Each event source calls its handler until the source is
/// released.
package final class EventLoop {
  /// The order in which ready sources run, lowest value first. Touches run before timers, because a touch may
  /// have happened before the timer was due.
  package enum Priority: Int64 {
    /// This is the lowest possible value. With any other, sd-event would poll once more before each frame, to
    /// look for a more urgent source.
    case touch = -0x8000_0000_0000_0000
    case normal = 0
  }

  let handle: OpaquePointer
  private var isStopped = false

  package init() throws(SystemError) {
    var handle: OpaquePointer?
    let code = sd_event_new(&handle)
    guard let handle else { throw SystemError("create an event loop", code: -code) }
    self.handle = handle
  }

  deinit { sd_event_unref(handle) }

  /// Blocks a signal, and calls `handler` on the loop when it arrives. Threads inherit the signal mask, so
  /// call this before any thread is started.
  package func onSignal(_ number: Int32, _ handler: @escaping () -> Void) throws(SystemError) -> EventSource {
    Self.block(number)
    let fire = { (_: UnsafeRawPointer?) in handler() }
    return try EventSource("watch signals", fire) { source, context in
      sd_event_add_signal(handle, &source, number, { _, _, context in EventSource.fire(context) }, context)
    }
  }

  package func stop() { isStopped = true }

  /// Runs the loop until `stop` is called.
  package func run() throws(SystemError) {
    defer { isStopped = false }
    while !isStopped { try check("wait for events", sd_event_run(handle, .max)) }
  }

  static func block(_ signal: Int32) {
    var mask = sigset_t()
    sigaddset(&mask, signal)
    pthread_sigmask(SIG_BLOCK, &mask, nil)
  }
}

/// An sd-event source and its handler. The source is removed from the loop when this object is released.
package final class EventSource {
  private(set) var handle: OpaquePointer?
  private let handler: (UnsafeRawPointer?) -> Void

  /// Creates a source by calling `add`, which must register it with sd-event. `add` gets a context pointer,
  /// which sd-event's callback must pass to `fire`. `handler` gets the callback's record of the event, if it has one.
  init(
    _ action: @autoclosure () -> String, _ handler: @escaping (UnsafeRawPointer?) -> Void,
    add: (inout OpaquePointer?, UnsafeMutableRawPointer) -> Int32
  ) throws(SystemError) {
    self.handler = handler
    try check(action(), add(&handle, Unmanaged.passUnretained(self).toOpaque()))
  }

  deinit { sd_event_source_disable_unref(handle) }

  static func fire(_ context: UnsafeMutableRawPointer?, with detail: UnsafeRawPointer? = nil) -> Int32 {
    guard let context else { return 0 }
    // The source is kept alive during the call, because the handler may release it.
    let source = Unmanaged<EventSource>.fromOpaque(context).takeUnretainedValue()
    withExtendedLifetime(source) { source.handler(detail) }
    return 0
  }
}
