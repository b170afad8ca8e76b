import Config
import Glibc
import Linux
import Wire

extension Doctor {
  /// Other programs that read gestures, by process name. The kernel truncates each name to 15 bytes.
  private static let gestureReaders = [
    "inputactionsd", "touchegg", "fusuma", "libinput-gestur", "lisgd", "linux-3-finger-",
  ]

  mutating func checkUinput() {
    guard Files.exists(VirtualDevice.path), Files.exists("/sys/class/misc/uinput") else {
      return problem(
        "uinput", "the module is not loaded, so nothing can be hidden from the desktop",
        fix: "sudo modprobe uinput && sudo systemctl restart gestured")
    }
    guard canWrite(VirtualDevice.path) else {
      return problem("uinput", "\(checkedUser) may not open \(VirtualDevice.path)", fix: permissionFix)
    }
    console.printLine("ok: uinput: \(VirtualDevice.path)")
  }

  mutating func checkDevices(_ settings: Settings) {
    if devices.isEmpty {
      problem(
        "devices", "no touchpad or touchscreen found",
        fix: "sudo libinput list-devices  # shows whether the kernel has a driver for one")
    }
    for device in devices {
      if settings.ignores(device.name) {
        console.printLine("note: devices: \(device.label): the config ignores it")
      } else if canWrite(device.node) {
        console.printLine("ok: devices: \(device.label): \(device.kind?.rawValue ?? "")")
      } else if device.has("ID_INPUT_KEYBOARD") {
        console.printLine(
          "note: devices: \(device.label): it is also a keyboard, which the service never reads")
      } else {
        problem(
          "permissions", "\(checkedUser) may not open \(device.node), \(device.name)", fix: permissionFix)
      }
    }
  }

  mutating func checkGrabs() {
    let held = devices.filter(isGrabbed)
    for device in held {
      let holders = processes.filter { $0.files.contains(device.node) && $0.name != "gestured" }.map {
        "\($0.name) (\($0.id))"
      }
      let suspects = holders.isEmpty ? "" : "; it is open in \(holders.joined(separator: ", "))"
      problem(
        "rivals", "another program holds \(device.label)" + suspects,
        fix: "sudo fuser -v \(device.node)  # stop the program that grabs it")
    }
    let gestureReaders = processes.filter { Self.gestureReaders.contains($0.name) }
    for reader in gestureReaders {
      console.printLine(
        "note: rivals: \(reader.name) (\(reader.id)) reads gestures too, and will not see those that gestured takes"
      )
    }
    if held.isEmpty { console.printLine("ok: rivals: no other program is known to hold a touch device") }
  }

  /// Whether another program has grabbed the device. Without a running service to ask, the only test is to
  /// attempt a grab, which is harmless only while nothing touches the device.
  private func isGrabbed(_ device: UdevRecord) -> Bool {
    if let status { return status.contains { $0.topic == "rivals" && $0.text.hasPrefix(device.label) } }
    guard let node = try? EventNode(device), !node.description.isKeyboard,
      (try? node.snapshot().isIdle) == true
    else { return false }
    do { try node.grab() } catch { return error.code == EBUSY }
    node.ungrab()
    return false
  }
}
