import CLinux
import Glibc

/// Calls a handler on the event loop whenever a file descriptor is ready, until this object is released.
package final class Watch {
  private let source: EventSource

  /// Whether the handler runs when the descriptor can be read (`wantsInput`), and when it can be written
  /// (`wantsOutput`).
  var wantsInput = true { didSet { if wantsInput != oldValue { update() } } }
  var wantsOutput = false { didSet { if wantsOutput != oldValue { update() } } }

  /// Starts to watch a descriptor. `owner` is retained by the watch, so that the descriptor is not closed
  /// while it is watched.
  package init(
    _ descriptor: Int32, of owner: AnyObject? = nil, on loop: EventLoop,
    priority: EventLoop.Priority = .normal,
    _ handler: @escaping () -> Void
  ) throws(SystemError) {
    let fire = { (_: UnsafeRawPointer?) in withExtendedLifetime(owner, handler) }
    source = try EventSource("wait for input", fire) { source, context in
      sd_event_add_io(
        loop.handle, &source, descriptor, EPOLLIN.rawValue, { _, _, _, context in EventSource.fire(context) },
        context)
    }
    sd_event_source_set_priority(source.handle, priority.rawValue)
  }

  /// Makes the handler run only once. This is for a descriptor that stays ready for good, such as the pidfd
  /// of a process that has ended.
  func fireOnlyOnce() { sd_event_source_set_enabled(source.handle, Int32(SD_EVENT_ONESHOT)) }

  private func update() {
    sd_event_source_set_io_events(
      source.handle, (wantsInput ? EPOLLIN.rawValue : 0) | (wantsOutput ? EPOLLOUT.rawValue : 0))
  }
}
