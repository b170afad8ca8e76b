import CLinux
import Gestures
import Glibc

/// A libinput context that is given its devices one by one, so that it never opens a keyboard or one of
/// gestured's clones.
package final class Libinput {
  /// The events of libinput that the daemon uses.
  package enum Event: Sendable {
    /// The fingers on the device, as far as libinput's touch and gesture events reveal them.
    case frame(Frame)
    case lid(isClosed: Bool)
    case tabletMode(isOn: Bool)
    /// Any other event, which shows only that the device is in use.
    case activity
  }

  /// A device in the libinput context. The device is removed from the context when this object is released.
  package final class Device {
    package var handler: (Event) -> Void = { _ in }
    /// The surface whose size is used to convert libinput's positions to millimetres.
    package var surface = Surface(.touchpad, width: 1, height: 1)
    fileprivate var fingers = LibinputFingers()
    fileprivate var isRemoved = false
    private let device: OpaquePointer
    private let context: Libinput

    fileprivate init(_ device: OpaquePointer, in context: Libinput) {
      self.device = libinput_device_ref(device)
      self.context = context
      libinput_device_set_user_data(device, Unmanaged.passUnretained(self).toOpaque())
    }

    deinit {
      libinput_device_set_user_data(device, nil)
      if !isRemoved { libinput_path_remove_device(device) }
      libinput_device_unref(device)
    }

    /// The device's size in millimetres with libinput's quirks applied, or nil if libinput does not know the
    /// size.
    package var size: Vector? {
      var width = 0.0
      var height = 0.0
      return libinput_device_get_size(device, &width, &height) == 0 && width > 0 && height > 0
        ? Vector(x: width, y: height) : nil
    }

    package var calibration: [Double] {
      var matrix: [Float] = [1, 0, 0, 0, 1, 0]
      libinput_device_config_calibration_get_matrix(device, &matrix)
      return matrix.map(Double.init)
    }
  }

  private let interface = UnsafeMutablePointer<libinput_interface>.allocate(capacity: 1)
  private let context: OpaquePointer
  private var watch: Watch?

  package init(on loop: EventLoop) throws(SystemError) {
    interface.initialize(
      to: libinput_interface(
        open_restricted: { path, flags, _ in
          let descriptor = path.map { open($0, flags | O_CLOEXEC) } ?? -1
          return descriptor < 0 ? -errno : descriptor
        }, close_restricted: { descriptor, _ in close(descriptor) }))
    guard let context = libinput_path_create_context(interface, nil) else {
      throw SystemError("start libinput")
    }
    self.context = context
    // This context logs nothing, because the desktop's own libinput already logs every oddity of the same
    // devices.
    libinput_log_nothing(context)
    watch = try Watch(libinput_get_fd(context), on: loop, priority: .touch) { [unowned self] in dispatch() }
  }

  deinit {
    watch = nil
    libinput_unref(context)
    interface.deallocate()
  }

  /// Adds the event node at the path `node` to the context. Returns nil if libinput refuses the device.
  package func add(_ node: String) -> Device? {
    libinput_path_add_device(context, node).map { Device($0, in: self) }
  }

  /// Delivers the waiting events to their devices' handlers, such as the initial state of a switch that was
  /// just added.
  package func dispatch() {
    libinput_dispatch(context)
    while let event = libinput_get_event(context) {
      defer { libinput_event_destroy(event) }
      guard let data = libinput_device_get_user_data(libinput_event_get_device(event)) else { continue }
      let device = Unmanaged<Device>.fromOpaque(data).takeUnretainedValue()
      switch libinput_event_get_type(event) {
      case LIBINPUT_EVENT_DEVICE_ADDED: break
      case LIBINPUT_EVENT_DEVICE_REMOVED: device.isRemoved = true
      case LIBINPUT_EVENT_SWITCH_TOGGLE:
        let toggle = libinput_event_get_switch_event(event)
        let isOn = libinput_event_switch_get_switch_state(toggle) == LIBINPUT_SWITCH_STATE_ON
        switch libinput_event_switch_get_switch(toggle) {
        case LIBINPUT_SWITCH_LID: device.handler(.lid(isClosed: isOn))
        case LIBINPUT_SWITCH_TABLET_MODE: device.handler(.tabletMode(isOn: isOn))
        default: break
        }
      default:
        if let translated = device.fingers.translate(event, on: device.surface) { device.handler(translated) }
      }
    }
  }
}
