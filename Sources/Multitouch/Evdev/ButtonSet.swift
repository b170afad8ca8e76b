/// The pressed buttons of a touch device, with its touch flag and finger count.
struct ButtonSet: OptionSet, Sendable {
  var rawValue: UInt128

  static let left = ButtonSet([Button.left])
  static let touch = ButtonSet([Button.touch])
  static let counts = ButtonSet(Button.fingerCounts)
  /// The buttons that a person presses: everything below the tool codes.
  static let physical = ButtonSet(Button.all.lowerBound..<Button.pen)

  init(rawValue: UInt128) { self.rawValue = rawValue }

  init(_ codes: some Sequence<UInt16>) {
    rawValue = 0
    for code in codes { self[code] = true }
  }

  /// Codes that are no buttons read as false and cannot be set.
  subscript(code: UInt16) -> Bool {
    get { Button.all.contains(code) && rawValue >> (code - Button.all.lowerBound) & 1 == 1 }
    set {
      guard Button.all.contains(code) else { return }
      let bit: UInt128 = 1 << (code - Button.all.lowerBound)
      rawValue = newValue ? rawValue | bit : rawValue & ~bit
    }
  }

  var lowestCode: UInt16? { isEmpty ? nil : Button.all.lowerBound + UInt16(rawValue.trailingZeroBitCount) }

  /// The number of fingers that the tool buttons announce. Setting it leaves at most one of them pressed.
  var fingerCount: Int {
    // Written out, since it is asked several times for each frame.
    get { self[0x148] ? 5 : self[0x14f] ? 4 : self[0x14e] ? 3 : self[0x14d] ? 2 : self[0x145] ? 1 : 0 }
    set {
      subtract(.counts)
      if newValue > 0 { self[Button.fingerCounts[min(newValue, Button.fingerCounts.count) - 1]] = true }
    }
  }
}
