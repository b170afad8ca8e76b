import CEventCodes
import Text

extension DeviceDescription {
  /// The description as the header of an evemu file.
  package var evemu: String {
    var masks = codes
    masks[EV_ABS] = Set(axes.keys)
    masks[EV_SYN] = Set(masks.filter { !$0.value.isEmpty }.keys).union([EV_SYN])
    var lines = [
      "# EVEMU 1.3", "N: \(name.printable)", "I: " + identity.map { hex($0, 4) }.joined(separator: " "),
    ]
    lines += maskLines("P:", properties)
    for (type, bits) in masks.sorted(by: { $0.key < $1.key }) {
      lines += maskLines("B: \(hex(type, 2))", bits)
    }
    for (code, axis) in axes.sorted(by: { $0.key < $1.key }) {
      lines.append(
        "A: \(hex(code, 2)) \(axis.minimum) \(axis.maximum) \(axis.fuzz) \(axis.flat) \(axis.resolution)")
    }
    return lines.joined(separator: "\n") + "\n"
  }

  private func maskLines(_ prefix: String, _ bits: Set<EventCode>) -> [String] {
    var bytes = [UInt8](repeating: 0, count: (Int(bits.max() ?? 0) / 64 + 1) * 8)
    for bit in bits { bytes[Int(bit / 8)] |= 1 << (bit % 8) }
    return stride(from: 0, to: bytes.count, by: 8).map {
      ([prefix] + bytes[$0..<$0 + 8].map { hex($0, 2) }).joined(separator: " ")
    }
  }
}

extension InputEvent {
  /// The event as an `E:` line of an evemu file.
  package var evemu: String {
    let (seconds, fraction) = max(time.microseconds, 0).quotientAndRemainder(dividingBy: 1_000_000)
    return "E: \(seconds).\(padded(String(fraction), 6)) \(hex(type, 4)) \(hex(code, 4)) \(value)\n"
  }
}

private func hex(_ number: some BinaryInteger, _ width: Int) -> String {
  padded(String(number, radix: 16), width)
}

private func padded(_ digits: String, _ width: Int) -> String {
  String(repeating: "0", count: max(width - digits.utf8.count, 0)) + digits
}
