import Config
import Glibc
import Linux
import Wire

extension Doctor {
  mutating func checkUinput() {
    guard Files.exists(VirtualDevice.path), Files.exists("/sys/class/misc/uinput") else {
      return add(
        .problem, .uinput,
        "the kernel's uinput module is not loaded, so gestures cannot be hidden from the desktop",
        fix: "sudo modprobe uinput && sudo systemctl restart gestured")
    }
    guard canWrite(VirtualDevice.path) else {
      return add(.problem, .uinput, "\(checkedUser) may not open \(VirtualDevice.path)", fix: permissionFix)
    }
    add(
      .ok, .uinput,
      "\(checkedUser) may open \(VirtualDevice.path), which hiding gestures from the desktop needs")
  }

  mutating func checkDevices(_ settings: Settings) {
    let devices = nodes.filter(\.isTouchHardware)
    if devices.isEmpty {
      add(
        .problem, .devices, "no touchpad or touchscreen found",
        fix: "sudo libinput list-devices  # shows whether the kernel has a driver for one")
    }
    for device in devices { check(device, settings) }
  }

  private mutating func check(_ device: UdevRecord, _ settings: Settings) {
    let (label, node) = (device.label, device.node)
    let status = statuses.first { $0.device == node }
    if settings.ignores(device.name) {
      add(.note, .devices, "\(label): left alone: the config ignores it", device: node)
    } else if !canWrite(node), device.has("ID_INPUT_KEYBOARD") {
      add(.note, .devices, "\(label): it is also a keyboard, which the service never reads", device: node)
    } else if !canWrite(node) {
      add(
        .problem, .devices, "\(checkedUser) may not open \(node), \(device.name)", fix: permissionFix,
        device: node)
    } else if isServiceRunning ? status?.topic == .rivals : isGrabbed(device) {
      let holders = processes.filter { $0.files.contains(node) && $0.name != "gestured" }.map {
        "\($0.name) (\($0.id))"
      }
      let suspects = holders.isEmpty ? "" : "; it is open in \(holders.joined(separator: ", "))"
      add(
        .problem, .rivals,
        "another program keeps \(label) for itself, so gestures do not work there" + suspects,
        fix: "sudo fuser -v \(node)  # lists the programs that have it open; stop the one that keeps it",
        device: node)
    } else if let status {
      add(status, fix: fix(for: status, settings))
    } else {
      add(
        .ok, .devices, "\(label): a \(device.kind?.rawValue ?? "") that \(checkedUser) may open", device: node
      )
    }
  }

  /// Whether another program has grabbed the device. Without a running service to ask, the only test is to
  /// attempt a grab, which is harmless only while nothing touches the device.
  private func isGrabbed(_ device: UdevRecord) -> Bool {
    guard let node = try? EventNode(device), !node.description.isKeyboard,
      (try? node.snapshot().isIdle) == true
    else { return false }
    do { try node.grab() } catch { return error.code == EBUSY }
    node.ungrab()
    return false
  }
}
