import CEventCodes

/// An event type such as `EV_ABS`, an event code such as `ABS_MT_SLOT`, or a device property. The kernel
/// stores each in 16 bits, but Swift imports the constants of its header as `Int32`.
package typealias EventCode = Int32

/// Groups of event codes that the kernel's header has no name for.
package enum EventCodes {
  /// Every `BTN_` code of a pointing device. The other `EV_KEY` codes belong to keyboards and remote controls.
  package static let buttons = BTN_MISC..<KEY_OK
  /// The buttons with which a touchpad reports that one to five fingers are down, in that order.
  package static let fingerCounts = [
    BTN_TOOL_FINGER, BTN_TOOL_DOUBLETAP, BTN_TOOL_TRIPLETAP, BTN_TOOL_QUADTAP, BTN_TOOL_QUINTTAP,
  ]
  /// The `ABS_MT_` axes, of which each slot has its own values.
  package static let contactAxes = ABS_MT_TOUCH_MAJOR...ABS_MT_TOOL_Y
  /// The keys that type text: the row of digits, the three rows of letters, and both kinds of numeric keypad.
  static let typingKeys = [
    KEY_1...KEY_0, KEY_Q...KEY_P, KEY_A...KEY_L, KEY_Z...KEY_M, KEY_KP7...KEY_KP0,
    KEY_NUMERIC_0...KEY_NUMERIC_9,
  ]
}
