import CEventCodes
import Gestures

/// The range and resolution of an absolute axis, as in the kernel's `input_absinfo`.
package struct AxisRange: Equatable, Sendable {
  package var minimum: Int32
  package var maximum: Int32
  package var fuzz: Int32
  package var flat: Int32
  /// The number of device units in a millimetre, or 0 if the device does not report it.
  package var resolution: Int32

  package init(minimum: Int32, maximum: Int32, fuzz: Int32 = 0, flat: Int32 = 0, resolution: Int32 = 0) {
    self.minimum = minimum
    self.maximum = maximum
    self.fuzz = fuzz
    self.flat = flat
    self.resolution = resolution
  }

  var span: Double { Double(maximum) - Double(minimum) }
}

/// The name, identity and capabilities that an evdev device reports.
package struct DeviceDescription: Equatable, Sendable {
  package var name = ""
  /// The bus type, vendor, product and version, as in the kernel's `input_id`.
  package var identity: [UInt16] = [0, 0, 0, 0]
  package var properties: Set<EventCode> = []
  /// The supported codes of each event type, except for `EV_ABS`, whose codes are in `axes`.
  package var codes: [EventCode: Set<EventCode>] = [:]
  package var axes: [EventCode: AxisRange] = [:]

  package init() {}

  package func has(key: EventCode) -> Bool { codes[EV_KEY]?.contains(key) ?? false }

  /// Whether the device has a key that types a letter or a digit. Other keys do not count, because many
  /// touchscreens declare a Meta key and some function keys.
  package var isKeyboard: Bool {
    keys.contains { key in EventCodes.typingKeys.contains { $0.contains(key) } }
  }

  /// The device's `EV_KEY` codes that are not the buttons of a pointing device.
  var keys: Set<EventCode> { (codes[EV_KEY] ?? []).filter { !EventCodes.buttons.contains($0) } }

  /// The reason why the device cannot be grabbed and must be read through libinput, or nil if it can be
  /// grabbed.
  package var ungrabbableReason: String? {
    if isKeyboard { return "it also has keyboard keys" }
    return hasContacts && axes[ABS_MT_SLOT] == nil ? "it uses multitouch protocol A" : nil
  }

  /// Whether the device reports multitouch positions. `ABS_RESERVED` is set only by devices whose many
  /// ordinary axes spill into the `ABS_MT_` range.
  var hasContacts: Bool {
    axes[ABS_MT_POSITION_X] != nil && axes[ABS_MT_POSITION_Y] != nil && axes[ABS_RESERVED] == nil
  }

  /// The ranges of the axes that locate fingers, if there are any.
  var positionRanges: (x: AxisRange, y: AxisRange)? {
    guard let x = axes[hasContacts ? ABS_MT_POSITION_X : ABS_X],
      let y = axes[hasContacts ? ABS_MT_POSITION_Y : ABS_Y], x.span > 0, y.span > 0
    else { return nil }
    return (x, y)
  }

  /// Whether udev would call the device a touchpad or a touchscreen, for a recording that has no udev record.
  /// Pens and mice give nil.
  package var kind: Surface.Kind? {
    guard positionRanges != nil, !has(key: BTN_TOOL_PEN) else { return nil }
    if properties.contains(INPUT_PROP_DIRECT) { return .touchscreen }
    if has(key: BTN_TOOL_FINGER) { return .touchpad }
    return has(key: BTN_TOUCH) && !has(key: BTN_LEFT) ? .touchscreen : nil
  }

  /// Returns the description of the uinput clone that the desktop reads in place of this device. The clone
  /// can also report `MT_TOOL_PALM` and `BTN_TOOL_QUADTAP`, which are the two ways to cancel a touch that the
  /// desktop has already seen.
  package func clone(as kind: Surface.Kind) -> DeviceDescription {
    var clone = self
    if hasContacts, (axes[ABS_MT_TOOL_TYPE]?.maximum ?? 0) < MT_TOOL_PALM {
      clone.axes[ABS_MT_TOOL_TYPE] = AxisRange(minimum: 0, maximum: MT_TOOL_PALM)
    }
    // The encoder needs at least one slot and tracking IDs, even if a broken description lacks them.
    if hasContacts, let slots = axes[ABS_MT_SLOT] {
      clone.axes[ABS_MT_SLOT]?.maximum = max(slots.maximum, 0)
      clone.axes[ABS_MT_TRACKING_ID] = axes[ABS_MT_TRACKING_ID] ?? AxisRange(minimum: 0, maximum: 0xffff)
    }
    if kind == .touchpad, has(key: BTN_TOOL_DOUBLETAP) {
      clone.codes[EV_KEY, default: []].formUnion(EventCodes.fingerCounts.prefix(4))
    }
    return clone
  }
}
