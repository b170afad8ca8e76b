import CLinux
import Glibc
import Multitouch

/// A uinput device, which disappears when this object is released or the process dies.
package final class VirtualDevice {
  package static let path = "/dev/uinput"

  private let file: Descriptor
  private let handle: OpaquePointer

  package init(_ description: DeviceDescription, phys: String) throws(SystemError) {
    let action = "create a virtual device"
    let file = try Descriptor(path: Self.path, flags: O_WRONLY | O_NONBLOCK)
    // libevdev does not pass `phys` on to uinput, so it is set here with `UI_SET_PHYS`.
    var location = Array(phys.utf8) + [0]
    try attempt(action) { ioctl(file.number, uinput_set_phys, &location) }
    guard let model = libevdev_new() else { throw SystemError(action) }
    defer { libevdev_free(model) }
    description.apply(to: model)
    var handle: OpaquePointer?
    let code = libevdev_uinput_create_from_device(model, file.number, &handle)
    guard let handle else { throw SystemError(action, code: -code) }
    self.file = file
    self.handle = handle
  }

  deinit { libevdev_uinput_destroy(handle) }

  /// The kernel's name for the device, such as `input12`.
  package var sysname: String? { String(nullable: libevdev_uinput_get_syspath(handle))?.fileName }

  /// Writes the events with one system call. libevdev's writer would lose the timestamps, and make a system
  /// call for each event.
  package func write(_ events: [InputEvent]) throws(SystemError) {
    try attempt("write to a virtual device") {
      Glibc.write(file.number, events, events.count * MemoryLayout<InputEvent>.stride)
    }
  }
}
