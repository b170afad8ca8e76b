import CEventCodes

/// The pressed buttons of a touch device, with its touch flag and finger count.
struct ButtonSet: OptionSet, Sendable {
  var rawValue: UInt128

  static let left = ButtonSet([BTN_LEFT])
  static let touch = ButtonSet([BTN_TOUCH])
  static let counts = ButtonSet(EventCodes.fingerCounts)
  /// The buttons that a person presses: everything below the tool codes.
  static let physical = ButtonSet(BTN_MISC..<BTN_TOOL_PEN)

  init(rawValue: UInt128) { self.rawValue = rawValue }

  init(_ codes: some Sequence<EventCode>) {
    rawValue = 0
    for code in codes { self[code] = true }
  }

  /// Codes that are no buttons read as false and cannot be set.
  subscript(code: EventCode) -> Bool {
    get { EventCodes.buttons.contains(code) && rawValue >> (code - BTN_MISC) & 1 == 1 }
    set {
      guard EventCodes.buttons.contains(code) else { return }
      let bit: UInt128 = 1 << (code - BTN_MISC)
      rawValue = newValue ? rawValue | bit : rawValue & ~bit
    }
  }

  var lowestCode: EventCode? { isEmpty ? nil : BTN_MISC + EventCode(rawValue.trailingZeroBitCount) }

  /// The number of fingers that the tool buttons announce. Setting it leaves at most one of them pressed.
  var fingerCount: Int {
    // Written out, since it is asked several times for each frame.
    get {
      self[BTN_TOOL_QUINTTAP]
        ? 5
        : self[BTN_TOOL_QUADTAP]
          ? 4 : self[BTN_TOOL_TRIPLETAP] ? 3 : self[BTN_TOOL_DOUBLETAP] ? 2 : self[BTN_TOOL_FINGER] ? 1 : 0
    }
    set {
      subtract(.counts)
      if newValue > 0 {
        self[EventCodes.fingerCounts[min(newValue, EventCodes.fingerCounts.count) - 1]] = true
      }
    }
  }
}
