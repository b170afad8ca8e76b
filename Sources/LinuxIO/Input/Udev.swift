import CLinux
import Gestures
import Glibc

/// What udev knows of one device.
package struct UdevRecord: Sendable {
  package let syspath: String
  package let properties: [String: String]
  /// These come from the input device that owns an event node.
  package let name: String
  package let phys: String
  /// Its bus, vendor, product and version.
  package let product: String

  fileprivate init(_ device: OpaquePointer) {
    syspath = String(nullable: udev_device_get_syspath(device)) ?? ""
    var properties: [String: String] = [:]
    for entry in entries(udev_device_get_properties_list_entry(device)) {
      properties[String(cString: udev_list_entry_get_name(entry))] = String(
        nullable: udev_list_entry_get_value(entry))
    }
    self.properties = properties
    let owner = udev_device_get_parent_with_subsystem_devtype(device, "input", nil)
    name = owner.flatMap { String(nullable: udev_device_get_sysattr_value($0, "name")) } ?? ""
    phys = owner.flatMap { String(nullable: udev_device_get_sysattr_value($0, "phys")) } ?? ""
    product = owner.flatMap { String(nullable: udev_device_get_property_value($0, "PRODUCT")) } ?? ""
  }

  /// Such as `event7`.
  package var sysname: String { syspath.fileName }
  package var node: String { "/dev/input/\(sysname)" }
  package var label: String { "\(name) (\(sysname))" }
  package var isEventNode: Bool { properties["SUBSYSTEM"] == "input" && sysname.hasPrefix("event") }

  package func has(_ flag: String) -> Bool { properties[flag] ?? "0" != "0" }

  /// Nil for anything but a touchpad or touchscreen.
  package var kind: Surface.Kind? {
    has("ID_INPUT_TOUCHPAD") ? .touchpad : has("ID_INPUT_TOUCHSCREEN") ? .touchscreen : nil
  }

  /// Whether it is part of the machine, by libinput's rule: udev's word, or else its bus and maker.
  package var isBuiltIn: Bool {
    if let word = properties["ID_INTEGRATION"] ?? properties["ID_INPUT_TOUCHPAD_INTEGRATION"] {
      return word != "external"
    }
    let (bluetooth, logitech, wacom): (Substring, Substring, Substring) = ("5", "46d", "56a")
    let ids = product.split(separator: "/")
    return ids.first != bluetooth
      && (kind == .touchscreen || !ids.dropFirst().prefix(1).contains { $0 == logitech || $0 == wacom })
  }
}

/// udev's database, and its news.
package final class Udev {
  private let context = udev_new()
  private var monitor: OpaquePointer?
  private var watch: EventLoop.Watch?

  package init() {}

  deinit {
    watch = nil
    udev_monitor_unref(monitor)
    udev_unref(context)
  }

  /// The event nodes that udev has finished with.
  package var eventNodes: [UdevRecord] {
    let names = Files.names(in: "/sys/class/input").filter { $0.hasPrefix("event") }
    return names.sorted { ($0.count, $0) < ($1.count, $1) }.compactMap {
      record(at: "/sys/class/input/\($0)")
    }
    .filter { $0.has("ID_INPUT") }
  }

  package func record(at syspath: String) -> UdevRecord? {
    guard let device = udev_device_new_from_syspath(context, syspath) else { return nil }
    defer { udev_device_unref(device) }
    return UdevRecord(device)
  }

  /// Reports each event of these subsystems once udev's rules have run. Nil says that events were lost.
  ///
  /// Every backlight write is an event too, so its changes are dropped unread, without allocating a record.
  package func monitor(_ subsystems: [String], on loop: EventLoop, _ handler: @escaping (UdevRecord?) -> Void)
    throws(SystemError)
  {
    monitor = udev_monitor_new_from_netlink(context, "udev")
    guard let monitor else { throw SystemError("listen to udev") }
    for subsystem in subsystems { udev_monitor_filter_add_match_subsystem_devtype(monitor, subsystem, nil) }
    try attempt("listen to udev") { udev_monitor_enable_receiving(monitor) }
    let socket = udev_monitor_get_fd(monitor)
    var preview = [UInt8](repeating: 0, count: 1024)
    let (change, backlight) = (Array("ACTION=change\0".utf8), Array("SUBSYSTEM=backlight\0".utf8))
    watch = loop.watch(socket) {
      let count = recv(socket, &preview, preview.count, Int32(MSG_PEEK | MSG_DONTWAIT))
      guard count >= 0 else { return errno == ENOBUFS ? handler(nil) : () }
      let has = { (text: [UInt8]) in
        preview.indices.contains {
          $0 + text.count <= count && preview[$0] == text[0] && preview[$0...].starts(with: text)
        }
      }
      guard !has(change) || !has(backlight) else {
        recv(socket, &preview, 1, Int32(MSG_DONTWAIT))
        return
      }
      guard let device = udev_monitor_receive_device(monitor) else { return }
      defer { udev_device_unref(device) }
      handler(UdevRecord(device))
    }
  }
}

private func entries(_ first: OpaquePointer?) -> [OpaquePointer] {
  first.map { Array(sequence(first: $0, next: udev_list_entry_get_next)) } ?? []
}
