import CWayland
import Gestures
import Glibc
import Linux

/// The agent's libwayland connection to the compositor that `WAYLAND_DISPLAY` names. If the compositor
/// restarts on the same socket, as KWin does after a crash, the connection binds every global object again.
final class WaylandConnection {
  /// A `wl_display`, which is disconnected once its last object has been released.
  private final class Display {
    let handle: OpaquePointer

    init(_ handle: OpaquePointer) { self.handle = handle }

    deinit { wl_display_disconnect(handle) }
  }

  /// A request to bind every global object of one interface.
  private struct Subscription {
    let interface: UnsafePointer<wl_interface>
    let versions: ClosedRange<UInt32>
    let onBind: (WaylandObject) -> Void
  }

  /// Called after each batch of events, so that a change that takes several events is seen whole.
  var onBatch: () -> Void = {}
  private let loop: EventLoop
  private var display: Display?
  private var input: Watch?
  private var reconnection: (any Timer)?
  private var subscriptions: [Subscription] = []
  /// Each subscription has a registry of its own, so that a late one also learns of every global object.
  private var registries: [WaylandObject] = []
  /// The bound global objects, keyed by their numbers in the registry.
  private var globals: [UInt32: WaylandObject] = [:]

  init(on loop: EventLoop) {
    self.loop = loop
    reconnection = try? loop.timer { [unowned self] in connect() }
    connect()
  }

  /// Binds each present and future global object of an interface, at the highest of `versions` that the
  /// compositor has. An object whose version is too old is skipped.
  func bindAll(
    _ interface: UnsafePointer<wl_interface>, versions: ClosedRange<UInt32>,
    onBind: @escaping (WaylandObject) -> Void
  ) {
    let subscription = Subscription(interface: interface, versions: versions, onBind: onBind)
    subscriptions.append(subscription)
    start(subscription)
  }

  private func connect() {
    guard let handle = wl_display_connect(nil) else { return }
    display = Display(handle)
    input = try? Watch(wl_display_get_fd(handle), of: display, on: loop) { [unowned self] in dispatch(handle)
    }
    for subscription in subscriptions { start(subscription) }
  }

  private func start(_ subscription: Subscription) {
    guard let display, let registry = WaylandObject(wl_display_get_registry(display.handle), from: display)
    else { return }
    registries.append(registry)
    let (interface, versions) = (subscription.interface, subscription.versions)
    registry.onEvent = { [unowned self, unowned registry] event, arguments in
      let number = arguments[0].u
      if event == "global_remove" {
        globals.removeValue(forKey: number)?.onRemove()
      } else if strcmp(arguments[1].s, interface.pointee.name) == 0, arguments[2].u >= versions.lowerBound {
        let proxy = wl_registry_bind(
          registry.proxy, number, interface, min(arguments[2].u, versions.upperBound))
        globals[number] = WaylandObject(OpaquePointer(proxy), from: registry)
        globals[number].map(subscription.onBind)
      }
    }
    wl_display_flush(display.handle)
  }

  /// Reads and dispatches events without blocking, which `wl_display_dispatch` does not guarantee.
  private func dispatch(_ handle: OpaquePointer) {
    let hasRead = wl_display_prepare_read(handle) != 0 || wl_display_read_events(handle) == 0
    if hasRead, wl_display_dispatch_pending(handle) >= 0 { wl_display_flush(handle) } else { disconnect() }
    onBatch()
  }

  private func disconnect() {
    input = nil
    for global in globals.values { global.onRemove() }
    globals = [:]
    registries = []
    display = nil
    reconnection?.due = loop.now + DisplayWatch.restartTime
  }
}
