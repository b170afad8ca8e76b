import CEventCodes
import Gestures

/// The range and scale of an absolute axis.
package struct AxisRange: Equatable, Sendable {
  package var minimum: Int32
  package var maximum: Int32
  package var fuzz: Int32
  package var flat: Int32
  /// Units in a millimetre; 0 if the device does not say.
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

/// What an input device says about itself.
package struct DeviceDescription: Equatable, Sendable {
  package var name = ""
  /// Bus, vendor, product and version.
  package var identity: [UInt16] = [0, 0, 0, 0]
  package var properties: Set<EventCode> = []
  /// The codes of each event type but the absolute axes.
  package var codes: [EventCode: Set<EventCode>] = [:]
  package var axes: [EventCode: AxisRange] = [:]

  package init() {}

  package func has(key: EventCode) -> Bool { codes[EV_KEY]?.contains(key) ?? false }

  /// Whether it has a key that types a letter or a digit. Many screens declare a Meta key and some function keys.
  package var isKeyboard: Bool {
    keys.contains { key in EventCodes.typingKeys.contains { $0.contains(key) } }
  }

  /// Its keys that are not the buttons of a pointing device.
  var keys: Set<EventCode> { (codes[EV_KEY] ?? []).filter { !EventCodes.buttons.contains($0) } }

  /// Why the device must be read through libinput, if it must.
  package var ungrabbableReason: String? {
    if isKeyboard { return "it also has keyboard keys" }
    return hasContacts && axes[ABS_MT_SLOT] == nil ? "it uses multitouch protocol A" : nil
  }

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

  /// What udev would call the device, for a recording that has no udev record. Pens and mice give nil.
  package var kind: Surface.Kind? {
    guard positionRanges != nil, !has(key: BTN_TOOL_PEN) else { return nil }
    if properties.contains(INPUT_PROP_DIRECT) { return .touchscreen }
    if has(key: BTN_TOOL_FINGER) { return .touchpad }
    return has(key: BTN_TOUCH) && !has(key: BTN_LEFT) ? .touchscreen : nil
  }

  /// The device that the desktop gets in this one's place: the same, but able to flag a palm and to count
  /// four fingers, which are the gate's two ways to take a touch back.
  package func clone(as kind: Surface.Kind) -> DeviceDescription {
    var clone = self
    if hasContacts, (axes[ABS_MT_TOOL_TYPE]?.maximum ?? 0) < MT_TOOL_PALM {
      clone.axes[ABS_MT_TOOL_TYPE] = AxisRange(minimum: 0, maximum: MT_TOOL_PALM)
    }
    // The encoder needs a slot and ids, whatever a broken description says.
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
