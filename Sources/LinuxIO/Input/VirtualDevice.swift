import CLinux
import Glibc
import Multitouch

/// A uinput device, which disappears when it is released or the process dies.
///
/// libevdev's helper would lose the timestamps and make a system call for each event.
package final class VirtualDevice {
  package static let path = "/dev/uinput"
  /// The event types that are copied, besides the absolute axes. Force feedback would need an answer to
  /// each upload, and libinput sends none.
  static let requests = [
    EventType.key: uinput_set_key, EventType.relative: uinput_set_relative, EventType.misc: uinput_set_misc,
    EventType.toggle: uinput_set_switch,
  ]

  /// Such as `input12`.
  package let sysname: String
  private let file: Descriptor

  package init(_ description: DeviceDescription, phys: String) throws(SystemError) {
    let file = try Descriptor(path: Self.path, flags: O_WRONLY | O_NONBLOCK)
    let action = "create a virtual device"
    func set(_ request: UInt, _ code: UInt16) throws(SystemError) {
      try attempt(action) { ioctl(file.number, request, Int32(code)) }
    }
    for property in description.properties { try set(uinput_set_property, property) }
    for (type, request) in Self.requests {
      for code in description.codes[type] ?? [] {
        try set(uinput_set_type, type)
        try set(request, code)
      }
    }
    for (code, axis) in description.axes {
      try set(uinput_set_type, EventType.absolute)
      let range = input_absinfo(
        value: 0, minimum: axis.minimum, maximum: axis.maximum, fuzz: axis.fuzz, flat: axis.flat,
        resolution: axis.resolution)
      var setup = uinput_abs_setup(code: code, absinfo: range)
      try attempt(action) { ioctl(file.number, uinput_set_axis, &setup) }
    }
    var (setup, location) = (uinput_setup(), Array(phys.utf8) + [0])
    let ids = description.identity
    setup.id = input_id(bustype: ids[0], vendor: ids[1], product: ids[2], version: ids[3])
    withUnsafeMutableBytes(of: &setup.name) { $0.copyBytes(from: description.name.utf8.prefix($0.count - 1)) }
    try attempt(action) { ioctl(file.number, uinput_set_phys, &location) }
    try attempt(action) { ioctl(file.number, uinput_set_identity, &setup) }
    try attempt(action) { ioctl(file.number, uinput_create) }
    var name = [CChar](repeating: 0, count: 32)
    try attempt(action) { uinput_get_name(file.number, &name, name.count) }
    (self.file, sysname) = (file, String(terminated: name))
  }

  package func write(_ events: UnsafeBufferPointer<InputEvent>) throws(SystemError) {
    try attempt("write to a virtual device") {
      Glibc.write(file.number, events.baseAddress, events.count * MemoryLayout<InputEvent>.stride)
    }
  }
}
