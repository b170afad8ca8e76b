import CLinux
import Glibc

/// Reads udev's database of devices, and monitors its events.
package final class Udev {
  private let context = udev_new()
  private var monitor: OpaquePointer?
  private var watch: Watch?

  package init() {}

  deinit {
    watch = nil
    udev_monitor_unref(monitor)
    udev_unref(context)
  }

  /// The input event nodes that udev has finished processing, sorted by their numbers.
  package var eventNodes: [UdevRecord] {
    let search = udev_enumerate_new(context)
    defer { udev_enumerate_unref(search) }
    udev_enumerate_add_match_subsystem(search, "input")
    udev_enumerate_add_match_sysname(search, "event*")
    udev_enumerate_add_match_property(search, "ID_INPUT", "1")
    udev_enumerate_scan_devices(search)
    return entries(udev_enumerate_get_list_entry(search))
      .compactMap { record(at: String(cString: udev_list_entry_get_name($0))) }
      .sorted { ($0.sysname.count, $0.sysname) < ($1.sysname.count, $1.sysname) }
  }

  package func record(at syspath: String) -> UdevRecord? {
    guard let device = udev_device_new_from_syspath(context, syspath) else { return nil }
    defer { udev_device_unref(device) }
    return UdevRecord(device)
  }

  /// Calls `handler` with each udev event of these subsystems once udev's rules have run, or with nil if
  /// events were lost.
  package func monitor(_ subsystems: [String], on loop: EventLoop, _ handler: @escaping (UdevRecord?) -> Void)
    throws(SystemError)
  {
    monitor = udev_monitor_new_from_netlink(context, "udev")
    guard let monitor else { throw SystemError("listen to udev") }
    for subsystem in subsystems { udev_monitor_filter_add_match_subsystem_devtype(monitor, subsystem, nil) }
    try check("listen to udev", udev_monitor_enable_receiving(monitor))
    watch = try Watch(udev_monitor_get_fd(monitor), on: loop) {
      guard let device = udev_monitor_receive_device(monitor) else {
        return errno == ENOBUFS ? handler(nil) : ()
      }
      defer { udev_device_unref(device) }
      // Every write to a backlight causes a `change` event, which says nothing new about the device.
      let isLevel =
        String(nullable: udev_device_get_subsystem(device)) == "backlight"
        && String(nullable: udev_device_get_action(device)) == "change"
      if !isLevel { handler(UdevRecord(device)) }
    }
  }
}

extension UdevRecord {
  fileprivate init(_ device: OpaquePointer) {
    var properties: [String: String] = [:]
    for entry in entries(udev_device_get_properties_list_entry(device)) {
      let name = String(cString: udev_list_entry_get_name(entry))
      properties[name] = String(nullable: udev_list_entry_get_value(entry))
    }
    let owner = udev_device_get_parent_with_subsystem_devtype(device, "input", nil)
    func attribute(_ name: String) -> String {
      owner.flatMap { String(nullable: udev_device_get_sysattr_value($0, name)) } ?? ""
    }
    self.init(
      syspath: String(nullable: udev_device_get_syspath(device)) ?? "", name: attribute("name"),
      properties: properties)
    phys = attribute("phys")
    switches = attribute("capabilities/sw")
    isDirect = (UInt32(attribute("properties"), radix: 16) ?? 0) & (1 << UInt32(INPUT_PROP_DIRECT)) != 0
    product = owner.flatMap { String(nullable: udev_device_get_property_value($0, "PRODUCT")) } ?? ""
  }
}

private func entries(_ first: OpaquePointer?) -> [OpaquePointer] {
  first.map { Array(sequence(first: $0, next: udev_list_entry_get_next)) } ?? []
}
