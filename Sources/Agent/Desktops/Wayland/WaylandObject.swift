import CWayland
import Linux

/// The agent's end of one Wayland protocol object, such as a seat or a window. Releasing this value destroys
/// the object.
final class WaylandObject {
  let proxy: OpaquePointer
  /// Receives each event by its name in the protocol. The arguments are valid only during the call.
  var onEvent: (_ name: String, _ arguments: UnsafePointer<wl_argument>) -> Void = { _, _ in }
  /// Called when the compositor has withdrawn this global object, or has exited.
  var onRemove: () -> Void = {}
  /// The object that this one was created from. Keeping it keeps the display open, which libwayland needs
  /// until the last object is destroyed.
  private let parent: AnyObject
  private let destructor: UInt32?

  /// Takes over a proxy. `destructor` is the opcode of the request that frees the object in the compositor.
  init?(_ proxy: OpaquePointer?, from parent: AnyObject, destructor: UInt32? = nil) {
    guard let proxy else { return nil }
    self.proxy = proxy
    self.parent = parent
    self.destructor = destructor
    let dispatcher: wl_dispatcher_func_t = { context, _, _, message, arguments in
      guard let context, let name = String(nullable: message?.pointee.name), let arguments else { return 0 }
      let object = Unmanaged<WaylandObject>.fromOpaque(context).takeUnretainedValue()
      withExtendedLifetime(object) { object.onEvent(name, arguments) }
      return 0
    }
    wl_proxy_add_dispatcher(proxy, dispatcher, Unmanaged.passUnretained(self).toOpaque(), nil)
  }

  deinit {
    if let destructor { wl_proxy_marshal_array(proxy, destructor, nil) }
    wl_proxy_destroy(proxy)
  }
}
