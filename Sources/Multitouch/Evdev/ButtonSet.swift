import CEventCodes

/// The `BTN_` codes that are pressed on a touch device, including `BTN_TOUCH` and the `BTN_TOOL_` finger
/// count.
struct ButtonSet: OptionSet, Sendable {
  var rawValue: UInt128

  static let left = ButtonSet([BTN_LEFT])
  static let touch = ButtonSet([BTN_TOUCH])
  static let counts = ButtonSet(EventCodes.fingerCounts)
  /// The buttons that a person presses, which are all the codes below `BTN_TOOL_PEN`.
  static let physical = ButtonSet(BTN_MISC..<BTN_TOOL_PEN)

  init(rawValue: UInt128) { self.rawValue = rawValue }

  init(_ codes: some Sequence<EventCode>) {
    rawValue = 0
    for code in codes { self[code] = true }
  }

  /// Whether the button with this code is pressed. A code that is not a button reads as false and cannot be
  /// set.
  subscript(code: EventCode) -> Bool {
    get { EventCodes.buttons.contains(code) && rawValue >> (code - BTN_MISC) & 1 == 1 }
    set {
      guard EventCodes.buttons.contains(code) else { return }
      let bit: UInt128 = 1 << (code - BTN_MISC)
      rawValue = newValue ? rawValue | bit : rawValue & ~bit
    }
  }

  var lowestCode: EventCode? { isEmpty ? nil : BTN_MISC + EventCode(rawValue.trailingZeroBitCount) }

  /// The number of fingers that `BTN_TOOL_FINGER` to `BTN_TOOL_QUINTTAP` report. Setting the number leaves at
  /// most one of those buttons pressed.
  var fingerCount: Int {
    // The codes are written out instead of searched in a loop, because this is read several times for each
    // frame.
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
