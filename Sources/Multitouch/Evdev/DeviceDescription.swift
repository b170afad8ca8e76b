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
  package var properties: Set<UInt16> = []
  /// The codes of each event type but the absolute axes.
  package var codes: [UInt16: Set<UInt16>] = [:]
  package var axes: [UInt16: AxisRange] = [:]

  package init() {}

  package func has(key: UInt16) -> Bool { codes[EventType.key]?.contains(key) ?? false }

  /// Whether it has a key that types a letter or a digit. Many screens declare a Meta key and some function keys.
  package var isKeyboard: Bool { keys.contains { key in KeyCode.typing.contains { $0.contains(key) } } }

  /// Its keys that are not the buttons of a pointing device.
  var keys: Set<UInt16> { (codes[EventType.key] ?? []).filter { !Button.all.contains($0) } }

  /// Why the device must be read through libinput, if it must.
  package var ungrabbableReason: String? {
    if isKeyboard { return "it also has keyboard keys" }
    return hasContacts && axes[Absolute.slot] == nil ? "it uses multitouch protocol A" : nil
  }

  var hasContacts: Bool {
    axes[Absolute.contactX] != nil && axes[Absolute.contactY] != nil && axes[Absolute.reserved] == nil
  }

  /// The ranges of the axes that locate fingers, if there are any.
  var positionRanges: (x: AxisRange, y: AxisRange)? {
    guard let x = axes[hasContacts ? Absolute.contactX : Absolute.x],
      let y = axes[hasContacts ? Absolute.contactY : Absolute.y], x.span > 0, y.span > 0
    else { return nil }
    return (x, y)
  }

  /// What udev would call the device, for a recording that has no udev record. Pens and mice give nil.
  package var kind: Surface.Kind? {
    guard positionRanges != nil, !has(key: Button.pen) else { return nil }
    if properties.contains(Property.direct) { return .touchscreen }
    if has(key: Button.fingerCounts[0]) { return .touchpad }
    return has(key: Button.touch) && !has(key: Button.left) ? .touchscreen : nil
  }

  /// The device that the desktop gets in this one's place: the same, but able to flag a palm and to count
  /// four fingers, which are the gate's two ways to take a touch back.
  package func clone(as kind: Surface.Kind) -> DeviceDescription {
    var clone = self
    if hasContacts, (axes[Absolute.toolType]?.maximum ?? 0) < ToolType.palm {
      clone.axes[Absolute.toolType] = AxisRange(minimum: 0, maximum: ToolType.palm)
    }
    // The encoder needs a slot and ids, whatever a broken description says.
    if hasContacts, let slots = axes[Absolute.slot] {
      clone.axes[Absolute.slot]?.maximum = max(slots.maximum, 0)
      clone.axes[Absolute.trackingID] = axes[Absolute.trackingID] ?? AxisRange(minimum: 0, maximum: 0xffff)
    }
    if kind == .touchpad, has(key: Button.fingerCounts[1]) {
      clone.codes[EventType.key, default: []].formUnion(Button.fingerCounts.prefix(4))
    }
    return clone
  }
}
