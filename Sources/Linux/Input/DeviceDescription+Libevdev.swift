import CLinux
import Multitouch

extension DeviceDescription {
  /// The event types that a description holds besides `EV_ABS`. `EV_FF` is left out, because a clone would
  /// have to answer each upload of a force-feedback effect, and libinput uploads none.
  private static let types = [EV_KEY, EV_REL, EV_MSC, EV_SW]

  init(libevdev device: OpaquePointer) {
    func supported(_ type: EventCode) -> [EventCode] {
      (0...libevdev_event_type_get_max(UInt32(type))).filter {
        libevdev_has_event_code(device, UInt32(type), UInt32($0)) == 1
      }
    }
    self.init()
    name = String(nullable: libevdev_get_name(device)) ?? ""
    let getters = [
      libevdev_get_id_bustype, libevdev_get_id_vendor, libevdev_get_id_product, libevdev_get_id_version,
    ]
    identity = getters.map { UInt16(truncatingIfNeeded: $0(device)) }
    properties = Set((0...INPUT_PROP_MAX).filter { libevdev_has_property(device, UInt32($0)) == 1 })
    for type in Self.types {
      let found = supported(type)
      if !found.isEmpty { codes[type] = Set(found) }
    }
    for code in supported(EV_ABS) {
      guard let axis = libevdev_get_abs_info(device, UInt32(code))?.pointee else { continue }
      axes[code] = AxisRange(
        minimum: axis.minimum, maximum: axis.maximum, fuzz: axis.fuzz, flat: axis.flat,
        resolution: axis.resolution)
    }
  }

  func apply(to device: OpaquePointer) {
    libevdev_set_name(device, name)
    let setters = [
      libevdev_set_id_bustype, libevdev_set_id_vendor, libevdev_set_id_product, libevdev_set_id_version,
    ]
    for (set, id) in zip(setters, identity) { set(device, Int32(id)) }
    for property in properties { libevdev_enable_property(device, UInt32(property)) }
    for type in Self.types {
      for code in codes[type] ?? [] { libevdev_enable_event_code(device, UInt32(type), UInt32(code), nil) }
    }
    for (code, axis) in axes {
      var range = input_absinfo(
        value: 0, minimum: axis.minimum, maximum: axis.maximum, fuzz: axis.fuzz, flat: axis.flat,
        resolution: axis.resolution)
      libevdev_enable_event_code(device, UInt32(EV_ABS), UInt32(code), &range)
    }
  }
}
