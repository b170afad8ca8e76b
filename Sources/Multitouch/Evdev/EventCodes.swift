// The part of linux/input-event-codes.h that touch devices use.

package enum EventType {
  package static let sync: UInt16 = 0x00
  package static let key: UInt16 = 0x01
  package static let relative: UInt16 = 0x02
  package static let absolute: UInt16 = 0x03
  package static let misc: UInt16 = 0x04
  package static let toggle: UInt16 = 0x05
}

package enum Sync {
  package static let report: UInt16 = 0
  package static let contactReport: UInt16 = 2
  package static let dropped: UInt16 = 3
}

package enum Button {
  /// Every `BTN_` code of a pointing device. Keys outside it belong to keyboards and remote controls.
  package static let all: ClosedRange<UInt16> = 0x100...0x15f
  package static let left: UInt16 = 0x110
  package static let pen: UInt16 = 0x140
  package static let touch: UInt16 = 0x14a
  /// `BTN_TOOL_FINGER` to `BTN_TOOL_QUINTTAP`, for one to five fingers.
  package static let fingerCounts: [UInt16] = [0x145, 0x14d, 0x14e, 0x14f, 0x148]
}

enum KeyCode {
  /// The row of digits, the three rows of letters, the numeric keypad, and `KEY_NUMERIC_0` to `KEY_NUMERIC_9`.
  static let typing: [ClosedRange<UInt16>] = [2...11, 16...25, 30...38, 44...50, 71...82, 0x200...0x209]
}

package enum Absolute {
  package static let x: UInt16 = 0x00
  package static let y: UInt16 = 0x01
  package static let pressure: UInt16 = 0x18
  package static let toolWidth: UInt16 = 0x1c
  /// Set only by devices whose many plain axes spill into the multitouch range.
  package static let reserved: UInt16 = 0x2e
  package static let slot: UInt16 = 0x2f
  /// The axes that each slot has for itself.
  package static let perContact: ClosedRange<UInt16> = 0x30...0x3d
  package static let contactSize: UInt16 = 0x30
  package static let contactX: UInt16 = 0x35
  package static let contactY: UInt16 = 0x36
  package static let toolType: UInt16 = 0x37
  package static let trackingID: UInt16 = 0x39
  package static let contactPressure: UInt16 = 0x3a
  package static let distance: UInt16 = 0x3b
  package static let last: UInt16 = 0x3f
}

package enum ToolType {
  package static let pen: Int32 = 1
  package static let palm: Int32 = 2
}

package enum Property {
  package static let direct: UInt16 = 1
  package static let buttonPad: UInt16 = 2
  package static let semiMultitouch: UInt16 = 3
}
