import Gestures
import Multitouch
import Text

/// What makes a virtual device pass for its original.
package enum Clone {
  /// Ends a clone's `phys`, before the name of its original's node. libinput groups a pen with a touch
  /// device by `phys` up to the first "/input", so the clone stays in that group.
  private static let marker = "/input-gestured/"
  /// The udev properties that a clone needs, and cannot get without its original's parents. None of them
  /// runs anything.
  private static let inherited = [
    "ID_BUS", "ID_INPUT_TABLET", "ID_INPUT_TOUCHPAD", "ID_INPUT_TOUCHPAD_INTEGRATION", "ID_INPUT_TOUCHSCREEN",
    "ID_INTEGRATION", "ID_PATH", "ID_SEAT", "LIBINPUT_CALIBRATION_MATRIX", "WL_OUTPUT", "WL_SEAT",
  ]

  package static func make(of original: UdevRecord, _ description: DeviceDescription, kind: Surface.Kind)
    throws(SystemError) -> VirtualDevice
  {
    var clone = description.clone(as: kind)
    for code in clone.axes.keys {
      // udev moves a position's fuzz into a property for libinput, and will do so again. Any other fuzz
      // would filter the events a second time.
      let property = "LIBINPUT_FUZZ_" + (code < 16 ? "0" : "") + String(code, radix: 16)
      clone.axes[code]?.fuzz = original.properties[property].flatMap { Int32($0) } ?? 0
    }
    return try VirtualDevice(clone, phys: original.phys.printable + marker + original.sysname)
  }

  /// The name of the node that a clone stands for; nil if the device is no clone.
  package static func original(of record: UdevRecord) -> String? {
    let name = record.phys.fileName
    return record.phys.hasSuffix(marker + name) && name.hasPrefix("event") && UInt16(name.dropFirst(5)) != nil
      ? name : nil
  }

  /// The `KEY=value` lines for a clone's udev record. The marker only points at a record of udev's own, and
  /// must point at a touch device with the clone's identity. The rules act on those that start with `GESTURED_`.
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

  /// What the desktop would get wrong about a clone, and the remedy. Usually a udev rule is not installed.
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
  /// Whether it is a touchpad or touchscreen, and not the clone of one.
  package var isTouchHardware: Bool { kind != nil && Clone.original(of: self) == nil }
}
