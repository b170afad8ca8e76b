import CLinux
import Gestures
import Glibc

/// The one thread's loop, on sd-event. Each source calls its handler until it is released.
package final class EventLoop {
  /// Lower runs first. Touches come before timers, since they may have happened before those were due.
  package enum Priority: Int64 {
    /// The lowest of all, or sd-event would poll once more for anything lower before each frame.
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

  /// Takes over a signal. Threads inherit the mask, so call it before any is started.
  package func onSignal(_ number: Int32, _ handler: @escaping () -> Void) throws(SystemError) -> EventSource {
    Self.block(number)
    return try EventSource("watch signals", handler) { source, context in
      sd_event_add_signal(handle, &source, number, { _, _, context in EventSource.fire(context) }, context)
    }
  }

  package func stop() { isStopped = true }

  /// Runs until `stop`.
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

/// A handler's place on the loop, which it leaves when this is released.
package final class EventSource {
  private(set) var handle: OpaquePointer?
  private let handler: (UnsafeRawPointer?) -> Void

  /// `add` gets the context to give sd-event, whose callback must pass it to `fire`.
  init(
    _ action: @autoclosure () -> String, withDetail handler: @escaping (UnsafeRawPointer?) -> Void,
    add: (inout OpaquePointer?, UnsafeMutableRawPointer) -> Int32
  ) throws(SystemError) {
    self.handler = handler
    try check(action(), add(&handle, Unmanaged.passUnretained(self).toOpaque()))
  }

  convenience init(
    _ action: @autoclosure () -> String, _ handler: @escaping () -> Void,
    add: (inout OpaquePointer?, UnsafeMutableRawPointer) -> Int32
  ) throws(SystemError) {
    try self.init(action(), withDetail: { _ in handler() }, add: add)
  }

  deinit { sd_event_source_disable_unref(handle) }

  static func fire(_ context: UnsafeMutableRawPointer?, with detail: UnsafeRawPointer? = nil) -> Int32 {
    guard let context else { return 0 }
    // The handler may release its own source.
    let source = Unmanaged<EventSource>.fromOpaque(context).takeUnretainedValue()
    withExtendedLifetime(source) { source.handler(detail) }
    return 0
  }
}
