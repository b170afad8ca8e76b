import Text

/// A touchpad that doubles as a number pad or a dial, as on many ASUS laptops, and whose driver is installed.
/// Such a driver is a program that reads the original device, and finds the pad's I2C bus through that
/// device. It cannot move to a clone, so a grab would stop it.
package struct NumberPad: Equatable, Sendable {
  /// The folders in which the drivers leave a file. asus-numberpad-driver and asus-dialpad-driver put their
  /// units in a home folder, which the service cannot see, but each also names itself in `modules-load.d`.
  /// The other drivers have a system unit.
  private static let folders = ["/etc", "/usr/lib"].flatMap { root in
    ["modules-load.d", "systemd/system", "systemd/user"].map { "\(root)/\($0)" }
  }
  /// The names of those files and of the drivers' programs, such as `asus_touchpad_numpad.service`.
  private static let driverNames = [
    "*asus*numberpad*", "*asus*numpad*", "*asus*dialpad*", "numberpad.py", "dialpad.py", "asus_touchpad.py",
  ]
  /// The beginnings of the device names that the drivers look for.
  private static let vendors = ["ASUE", "ASUF", "ASUP", "ASCE", "ASCF", "ASCP", "ELAN"]

  /// The touchpad's path in sysfs.
  package let syspath: String
  /// The file which shows that a driver is installed.
  package let driverFile: String

  /// Returns whether a file or a program has the name of a number pad's driver.
  package static func isDriver(_ name: String) -> Bool { driverNames.contains(where: name.matches) }

  /// Finds the pad as the drivers do: it is the first with a fitting name in the order in which the kernel
  /// added the devices. Fails if there is no such pad or no driver. `root` is the root of the file system.
  package init?(among nodes: [UdevRecord], root: String = "") {
    let pads = nodes.filter { node in
      // ELAN9008 and ELAN9009 are the screens of a laptop that has two.
      node.isTouchHardware && Self.vendors.contains(where: node.name.hasPrefix)
        && node.name.matches(glob: "*Touchpad*") && !node.name.matches(glob: "ELAN900[89]*")
    }
    let order = { (node: UdevRecord) in Int(node.syspath.parentPath.fileName.dropFirst("input".count)) ?? .max
    }
    guard let pad = pads.min(by: { order($0) < order($1) }) else { return nil }
    let files = Self.folders.flatMap { folder in
      Files.names(in: root + folder).filter(Self.isDriver).map { "\(folder)/\($0)" }
    }
    guard let file = files.first else { return nil }
    syspath = pad.syspath
    driverFile = file
  }
}
