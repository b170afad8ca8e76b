import Gestures
import Multitouch
import Text

/// Creates the uinput clone of a touch device, and gives it the udev properties that make the desktop treat
/// it like the original.
package enum Clone {
  /// The text in a clone's `phys` between the original's `phys` and the name of the original's event node.
  /// libinput groups a pen with a touch device by their `phys` up to the first "/input", so the clone stays
  /// in the original's group.
  private static let marker = "/input-gestured/"
  /// The udev properties that a clone copies from its original, because udev derives them from parent devices
  /// that the clone lacks. None of these properties makes udev run a program.
  private static let inherited = [
    "ID_BUS", "ID_INPUT_TABLET", "ID_INPUT_TOUCHPAD", "ID_INPUT_TOUCHPAD_INTEGRATION", "ID_INPUT_TOUCHSCREEN",
    "ID_INTEGRATION", "ID_PATH", "ID_SEAT", "LIBINPUT_CALIBRATION_MATRIX", "WL_OUTPUT", "WL_SEAT",
  ]

  package static func make(of original: UdevRecord, _ description: DeviceDescription, kind: Surface.Kind)
    throws(SystemError) -> VirtualDevice
  {
    var clone = description.clone(as: kind)
    for code in clone.axes.keys {
      // udev moves a position's fuzz into a `LIBINPUT_FUZZ_` property, and will do so for the clone too. Any
      // other fuzz would make the kernel filter the events a second time.
      let property = "LIBINPUT_FUZZ_" + (code < 16 ? "0" : "") + String(code, radix: 16)
      clone.axes[code]?.fuzz = original.properties[property].flatMap { Int32($0) } ?? 0
    }
    return try VirtualDevice(clone, phys: original.phys.printable + marker + original.sysname)
  }

  /// Returns the name of the event node that a clone was made from, or nil if the device is not a clone.
  package static func original(of record: UdevRecord) -> String? {
    let name = record.phys.fileName
    return record.phys.hasSuffix(marker + name) && name.hasPrefix("event") && UInt16(name.dropFirst(5)) != nil
      ? name : nil
  }

  /// Returns the `KEY=value` lines for a clone's udev record. The clone's `phys` is trusted only to name an
  /// existing udev record, which must be a touch device with the clone's product ID. gestured's udev rules
  /// act on the keys that start with `GESTURED_`.
  package static func properties(for clone: UdevRecord, among nodes: [UdevRecord]) -> [String] {
    let name = original(of: clone)
    guard let original = nodes.first(where: { $0.sysname == name }), original.kind != nil,
      original.product == clone.product
    else { return [] }
    var lines = inherited.compactMap { key in original.properties[key].map { "\(key)=\($0.printable)" } }
    if original.properties["TAGS"]?.split(separator: ":").contains("kwin-ignore-tablet-mode") == true {
      lines.append("GESTURED_IGNORE_TABLET_MODE=1")
    }
    if case .join(let group) = PenPairing(of: original, among: nodes) {
      lines.append("GESTURED_PEN_GROUP=\(group.printable)")
    }
    return lines
  }

  /// Returns what the desktop would get wrong about a clone, with the remedy, or nil if the clone is correct.
  /// The usual cause is a udev rule that is not installed.
  package static func defect(of clone: UdevRecord, original: UdevRecord, pairing: PenPairing) -> String? {
    if let lost = lostProperty(of: clone, original: original) {
      return "\(lost); install 71-gestured-clone.rules"
    }
    switch pairing {
    case .needless: return nil
    case .join(let group):
      return clone.group == group ? nil : "the pen's palm rejection; install 81-gestured-pen.rules"
    case .impossible(let pen):
      return
        "the pen's palm rejection; restart the machine, so that 81-gestured-pen.rules gives \(pen) a group"
    }
  }

  private static func lostProperty(of clone: UdevRecord, original: UdevRecord) -> String? {
    if clone.kind != original.kind { return "its type" }
    if original.kind == .touchpad, clone.isBuiltIn != original.isBuiltIn { return "whether it is built in" }
    return ["LIBINPUT_CALIBRATION_MATRIX", "WL_OUTPUT"].first {
      clone.properties[$0] != original.properties[$0]
    }
  }
}

extension UdevRecord {
  /// Whether the device is a real touchpad or touchscreen, and not the clone of one.
  package var isTouchHardware: Bool { kind != nil && Clone.original(of: self) == nil }
}
