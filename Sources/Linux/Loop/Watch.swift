import CLinux
import Glibc

/// Calls a handler while a descriptor is ready, until it is released.
package final class Watch {
  private let source: EventSource

  /// Whether the handler runs when the descriptor can be read, and when it can be written.
  var wantsInput = true { didSet { if wantsInput != oldValue { update() } } }
  var wantsOutput = false { didSet { if wantsOutput != oldValue { update() } } }

  /// `owner` is kept for as long as the watch, so that the descriptor is not closed before it.
  package init(
    _ descriptor: Int32, of owner: AnyObject? = nil, on loop: EventLoop,
    priority: EventLoop.Priority = .normal,
    _ handler: @escaping () -> Void
  ) throws(SystemError) {
    let fire = { withExtendedLifetime(owner, handler) }
    source = try EventSource("wait for input", fire) { source, context in
      sd_event_add_io(
        loop.handle, &source, descriptor, EPOLLIN.rawValue, { _, _, _, context in EventSource.fire(context) },
        context)
    }
    sd_event_source_set_priority(source.handle, priority.rawValue)
  }

  /// For a descriptor that stays ready for good.
  func fireOnlyOnce() { sd_event_source_set_enabled(source.handle, Int32(SD_EVENT_ONESHOT)) }

  private func update() {
    sd_event_source_set_io_events(
      source.handle, (wantsInput ? EPOLLIN.rawValue : 0) | (wantsOutput ? EPOLLOUT.rawValue : 0))
  }
}
